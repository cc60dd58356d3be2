package io.frazil.kafka.cdc;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tables that a capture fills, by their identifiers. Thread-safe. */
final class Followers {
    /** A table of Frazil's, and what it captures. */
    record Follower(long id, CapturedTable table) {}

    private final Map<Long, Follower> byId = new ConcurrentHashMap<>();
    private final Map<List<String>, List<Follower>> byName = new ConcurrentHashMap<>();
    private final Set<Long> loading = ConcurrentHashMap.newKeySet();

    synchronized void add(long id, CapturedTable table) {
        byId.put(id, new Follower(id, table));
        index(table);
    }

    /** Returns what the table captured, if it was here. */
    synchronized @Nullable CapturedTable remove(long id) {
        Follower removed = byId.remove(id);
        if (removed == null) {
            return null;
        }
        index(removed.table);
        loading.remove(id);
        return removed.table;
    }

    private void index(CapturedTable table) {
        byName.put(
                List.of(table.schema(), table.name()),
                byId.values().stream()
                        .filter(other -> other.table.quotedName().equals(table.quotedName()))
                        .toList());
    }

    List<Follower> of(String schema, String name) {
        return byName.getOrDefault(List.of(schema, name), List.of());
    }

    /** Whether any of them captures the origin's table that has this OID. */
    boolean captures(long oid) {
        return byId.values().stream().anyMatch(follower -> follower.table.oid() == oid);
    }

    /** Those that have been copied. */
    List<Follower> live() {
        return byId.values().stream()
                .filter(follower -> !loading.contains(follower.id))
                .toList();
    }

    void setLoading(long id, boolean isLoading) {
        if (isLoading) {
            loading.add(id);
        } else {
            loading.remove(id);
        }
    }

    /** The identifier under which a table's changes are logged now. */
    long loggedAs(long id) {
        return loading.contains(id) ? deferred(id) : id;
    }

    /** The identifier of changes that no epoch applies, because their table is still being copied. */
    static long deferred(long id) {
        return -id;
    }
}
