package io.frazil.engine.epoch;

import io.frazil.engine.catalog.CatalogState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;

/**
 * How far each sequence has come. An epoch records those that have moved since the last, so a value that a committed row
 * holds is never given again. No rollback moves one back. Thread-safe.
 */
public final class Counters {
    /** The sequence of a table's column, since it last started again. */
    public record Key(long table, int column, long restart) {}

    /** The value that a sequence gives next. */
    record Position(Key key, long next) {}

    private final Map<Key, Long> next = new HashMap<>();
    private final Set<Key> moved = new HashSet<>();

    /** Takes the next value, which is {@code start} the first time. {@code advance} gives the one after it, or throws. */
    public synchronized long take(Key key, long start, LongUnaryOperator advance) {
        long value = next.getOrDefault(key, start);
        set(key, advance.applyAsLong(value));
        return value;
    }

    public synchronized void set(Key key, long value) {
        next.put(key, value);
        moved.add(key);
    }

    /** Makes a sequence go on no earlier than another, if that has moved. */
    public synchronized void catchUp(Key key, Key other) {
        Long reached = next.get(other);
        if (reached != null) {
            set(key, Math.max(reached, next.getOrDefault(key, reached)));
        }
    }

    synchronized List<Position> takeMoved() {
        if (moved.isEmpty()) {
            return List.of();
        }
        List<Position> positions = moved.stream()
                .map(key -> new Position(key, next.getOrDefault(key, 0L)))
                .toList();
        moved.clear();
        return positions;
    }

    /** Forgets those of the tables that {@code catalog} lacks, and gives the rest. */
    synchronized List<Position> all(CatalogState catalog) {
        next.keySet().removeIf(key -> catalog.find(key.table).isEmpty());
        moved.retainAll(next.keySet());
        return next.entrySet().stream()
                .map(entry -> new Position(entry.getKey(), entry.getValue()))
                .toList();
    }

    synchronized void restore(List<Position> positions) {
        positions.forEach(position -> next.put(position.key, position.next));
    }
}
