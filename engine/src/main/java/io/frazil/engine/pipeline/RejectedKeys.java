package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.store.RelationLayout;
import io.frazil.store.Store;
import io.frazil.store.StoredTable;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a table for which a record has been rejected, each with when its row last changed. That is how a replay
 * knows not to put an old record over a newer row, or to bring back one that has been deleted.
 *
 * <p>An entry is a position and the columns that rejected records have given since, whose stored values may be out of
 * date. The entry of the empty key, which no row has, is that of the last TRUNCATE.
 */
final class RejectedKeys {
    /** Its entries are not rows, and are never scanned as such. */
    private static final RelationLayout LAYOUT = RelationLayout.keyed(List.of(), List.of());

    private final StoredTable table;
    private final Bytes truncation = new Bytes();
    private final Bytes entry = new Bytes();
    private final ByteReader reader = new ByteReader();
    private boolean isEmpty;

    /** The place of a change in the order in which changes came. */
    record Position(long time, int partition, long offset) {
        static final Position FIRST = new Position(Long.MIN_VALUE, 0, 0);

        private static final Comparator<Position> ORDER = Comparator.comparingLong(Position::time)
                .thenComparingInt(Position::partition)
                .thenComparingLong(Position::offset);

        /** An epoch's transactions come before its records. */
        static Position ofTransaction(long time) {
            return new Position(time, -1, 0);
        }

        boolean isBefore(Position other) {
            return ORDER.compare(this, other) < 0;
        }
    }

    private record Entry(Position lastChange, long outdatedColumns) {
        static final Entry NEW = new Entry(Position.FIRST, 0);
    }

    RejectedKeys(long owner, Store store) {
        table = store.table(owner, 1, LAYOUT);
        isEmpty = table.isEmpty();
    }

    StoredTable table() {
        return table;
    }

    boolean isEmpty() {
        return isEmpty;
    }

    boolean has(Bytes key) {
        return find(key) != null;
    }

    /** Notes a rejected record, which gave some columns, each as the bit of its index modulo 64. */
    void add(Bytes key, Position position, long columns) {
        Entry known = requireNonNullElse(find(key), Entry.NEW);
        if (known.lastChange.isBefore(position)) {
            put(key, new Entry(known.lastChange, known.outdatedColumns | columns));
        }
    }

    long outdatedColumns(Bytes key) {
        return requireNonNullElse(find(key), Entry.NEW).outdatedColumns;
    }

    /** Notes a change of a row and returns true, unless it is {@code replayed} and there has been a later one. */
    boolean changed(Bytes key, Position position, boolean replayed) {
        Entry known = find(key);
        if (replayed && (isLater(known, position) || isLater(find(truncation), position))) {
            return false;
        }
        if (known != null || replayed) {
            put(key, new Entry(position, 0));
        }
        return true;
    }

    void truncated(Position position) {
        put(truncation, new Entry(position, 0));
    }

    void clear() {
        table.clear();
        isEmpty = true;
    }

    private static boolean isLater(@Nullable Entry known, Position position) {
        return known != null && position.isBefore(known.lastChange);
    }

    private @Nullable Entry find(Bytes key) {
        if (isEmpty || !table.find(key, entry)) {
            return null;
        }
        reader.reset(entry);
        return new Entry(
                new Position(reader.readLong(), (int) reader.readSignedVarint(), reader.readVarint()),
                reader.readLong());
    }

    private void put(Bytes key, Entry value) {
        entry.clear()
                .appendLong(value.lastChange.time)
                .appendSignedVarint(value.lastChange.partition)
                .appendVarint(value.lastChange.offset)
                .appendLong(value.outdatedColumns);
        table.put(key, entry);
        isEmpty = false;
    }
}
