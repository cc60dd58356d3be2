package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.sql.catalog.ColumnDefinition;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * The change logs that exist. A relation has one if its {@code change_retention} is set, and otherwise only from its
 * first subscriber until a retention after its last. So a relation that nobody subscribes to pays nothing.
 */
final class ChangeLogs implements AutoCloseable {
    private final Resources resources;
    private final LongFunction<Node> nodes;
    private final Map<Long, ChangeLog> logs = new TreeMap<>();

    /** Those that have ended. Recovery may open them until the next checkpoint. */
    private final List<ChangeLog> ended = new ArrayList<>();

    /** The logs as a checkpoint found them. The store's thread calls its methods, in the order they stand here. */
    record Frozen(Map<Long, ChangeLog> logs, Map<Long, ChangeLog.State> states, Runnable deleteEnded) {
        Map<Long, ChangeLog.State> sync() {
            logs.values().forEach(log -> log.records().sync());
            return states;
        }

        void checkpointed() {
            logs.forEach((id, log) -> log.checkpointed(requireNonNull(states.get(id))));
        }
    }

    /** Opens the logs of a checkpoint, and deletes all others. */
    ChangeLogs(Map<Long, ChangeLog.State> states, LongFunction<Node> nodes, Resources resources) {
        this.resources = resources;
        this.nodes = nodes;
        Set<String> kept = states.values().stream().map(ChangeLog.State::folder).collect(toSet());
        resources.storage().list(resources.changes()).stream()
                .filter(name -> !kept.contains(name))
                .forEach(this::delete);
        states.forEach((id, state) -> open(id, state, true));
    }

    /** The log of a relation, which begins after {@code last} if there was none. */
    ChangeLog of(long id, Stamp last, boolean replayed) {
        ChangeLog log = logs.get(id);
        return log != null ? log : open(id, ChangeLog.empty(nodes.apply(id).entry, last), replayed);
    }

    private ChangeLog open(long id, ChangeLog.State state, boolean recoverable) {
        Node node = nodes.apply(id);
        ChangeLog log = new ChangeLog(node.entry, state, recoverable, resources);
        node.dependants.add(log, 0, node.entry.layout().visible());
        logs.put(id, log);
        return log;
    }

    void beginEpoch(Stamp stamp) {
        logs.values().forEach(log -> log.beginEpoch(stamp));
    }

    /** Before an epoch's changes, ends the logs whose rows would no longer be what their readers expect. */
    void endOutdated(CatalogState catalog) {
        for (ChangeLog log : logs.values()) {
            CatalogEntry before = log.relation();
            Optional<CatalogEntry> after = catalog.find(before.id());
            if (after.isEmpty()) {
                log.end(new SqlException(SqlState.UNDEFINED_TABLE, before.describe() + " was dropped"));
            } else if (nodes.apply(before.id()) instanceof ComputedNode computed && computed.failure() != null) {
                log.end(computed.failure());
            } else if (!keepsColumns(before, after.get())) {
                log.end(new SqlException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                "the columns of " + before.describe() + " have changed")
                        .withHint(ChangeReader.START_AGAIN));
            }
        }
        detachEnded();
    }

    private static boolean keepsColumns(CatalogEntry before, CatalogEntry after) {
        List<ColumnDefinition> columns = before.layout().columns();
        boolean replaced = before.storage() != after.storage();
        return before.layout().visible().stream()
                .allMatch(index -> after.keepsColumn(index, columns.get(index).type())
                        && (!replaced
                                || after.layout()
                                        .columns()
                                        .get(index)
                                        .name()
                                        .equals(columns.get(index).name())));
    }

    void endEpoch(Stamp stamp) {
        logs.forEach((id, log) -> {
            Node node = nodes.apply(id);
            if (node instanceof ComputedNode computed && computed.failure() != null) {
                log.end(computed.failure());
            }
            if (log.hasEnded()) {
                return;
            }
            if (log.relation().layout().columns().size()
                    != node.entry.layout().columns().size()) {
                node.dependants.remove(log);
                node.dependants.add(log, 0, node.entry.layout().visible());
            }
            log.endEpoch(stamp, node.entry);
        });
        detachEnded();
    }

    /** After an epoch, starts the logs that the catalog asks for. */
    void startRetained(CatalogState catalog, Stamp stamp) {
        for (CatalogEntry entry : catalog.visible()) {
            if (entry.changeRetention() != null
                    && !(nodes.apply(entry.id()) instanceof ComputedNode computed && computed.failure() != null)) {
                of(entry.id(), stamp, true);
            }
        }
    }

    private void detachEnded() {
        for (Iterator<ChangeLog> all = logs.values().iterator(); all.hasNext(); ) {
            ChangeLog log = all.next();
            if (log.hasEnded()) {
                nodes.apply(log.relation().id()).dependants.remove(log);
                ended.add(log);
                all.remove();
            }
        }
    }

    void publish(Stamp stamp) {
        logs.values().forEach(log -> log.publish(stamp));
        ended.forEach(log -> log.publish(stamp));
    }

    Frozen freeze(Stamp stamp) {
        for (ChangeLog log : logs.values()) {
            if (log.isUnwanted(stamp)) {
                log.end(ChangeReader.notKept(log.relation(), stamp.number()));
            }
        }
        detachEnded();
        List<ChangeLog> gone = List.copyOf(ended);
        ended.clear();
        Map<Long, ChangeLog.State> states = new TreeMap<>();
        logs.forEach((id, log) -> states.put(id, log.freeze()));
        return new Frozen(
                Map.copyOf(logs),
                states,
                () -> gone.forEach(log -> {
                    log.records().close();
                    delete(log.folder());
                }));
    }

    private void delete(String folder) {
        resources.storage().delete(resources.changes().resolve(folder));
    }

    @Override
    public void close() {
        Stream.concat(logs.values().stream(), ended.stream())
                .forEach(log -> log.records().close());
    }
}
