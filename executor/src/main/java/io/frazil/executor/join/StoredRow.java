package io.frazil.executor.join;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;

/**
 * A cursor over the rows that one side keeps.
 *
 * <p>An entry's partition is the join key. Its key is the range key, the byte 0, and the row. Its value is the length of
 * the range key, if there is a range, and then the number of matches, if they are counted. A <em>cut</em> is a key that
 * parts the entries which meet the range against some row from those which do not.
 */
final class StoredRow extends KeptRows {
    static final int BEFORE_ROWS = 0;
    private static final int AFTER_ROWS = 1;

    private final OrderedCursor cursor;
    private final boolean ranged;
    private final boolean counted;
    private final boolean upwards;
    private final boolean cutsAfterEqual;
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();
    private final Bytes rangeKey = new Bytes();

    StoredRow(JoinShape.Side side, OrderedState state, boolean counted) {
        super(side);
        this.counted = counted;
        cursor = state.newCursor();
        ranged = side.range() != JoinShape.NO_RANGE;
        upwards = side.matchesUpwards();
        cutsAfterEqual = upwards != side.comparison().holds(0);
    }

    @Override
    void add(ArrivingRow row, long matches) {
        row.open(cursor).add(keyOf(row), valueOf(row.rangeKey().length(), matches), row.weight());
    }

    /** Moves to a row that has been added. */
    boolean find(ArrivingRow row) {
        return row.open(cursor).find(keyOf(row));
    }

    @Override
    boolean firstCandidate(ArrivingRow keyed, JoinRow other) {
        keyed.open(cursor);
        if (!ranged) {
            return cursor.first();
        }
        cut(other.rangeKey(), key);
        return upwards ? cursor.ceiling(key) : cursor.lower(key);
    }

    @Override
    boolean nextCandidate() {
        return upwards ? cursor.next() : cursor.previous();
    }

    boolean previousCandidate() {
        return upwards ? cursor.previous() : cursor.next();
    }

    /** Whether this row is on the matching side of a cut. */
    boolean matches(Bytes cut) {
        return upwards != isBefore(cut);
    }

    void writeRowForm(Bytes out) {
        ByteReader row = row();
        out.append(row.array(), row.position(), row.remaining());
    }

    /** Moves to the first row with a join key that lies between two cuts. */
    boolean firstBetween(Bytes joinKey, Bytes from, Bytes to) {
        return cursor.open(joinKey).ceiling(from) && isBefore(to);
    }

    boolean nextBefore(Bytes to) {
        return cursor.next() && isBefore(to);
    }

    /** Replaces the content of {@code target} with the cut for a row of the other side, and returns it. */
    Bytes cut(Bytes otherRangeKey, Bytes target) {
        return target.set(otherRangeKey).appendByte(cutsAfterEqual ? AFTER_ROWS : BEFORE_ROWS);
    }

    /** As {@link #cut}, for when there is no row to match. No key of a value starts with either of these bytes. */
    Bytes cutOffAll(Bytes target) {
        return target.clear().appendByte(upwards ? 0xff : 0);
    }

    /** Whether a row of this side is on the matching side of a cut. */
    boolean matches(ArrivingRow row, Bytes cut) {
        return upwards == (key.set(row.rangeKey()).appendByte(BEFORE_ROWS).compareContent(cut) >= 0);
    }

    @Override
    long count() {
        return cursor.count();
    }

    /** Replaces the content of {@code target} with the entry's value, and returns it. */
    Bytes value(Bytes target) {
        ByteReader stored = cursor.value();
        return target.set(stored.array(), stored.position(), stored.remaining());
    }

    long matchCount() {
        ByteReader stored = cursor.value();
        if (ranged) {
            stored.readVarint();
        }
        return stored.readSignedVarint();
    }

    void setMatchCount(long matches) {
        cursor.setValue(valueOf(rangeKeyLength(), matches));
    }

    @Override
    public Bytes rangeKey() {
        int length = rangeKeyLength();
        ByteReader stored = cursor.key();
        return rangeKey.set(stored.array(), stored.position(), length);
    }

    private boolean isBefore(Bytes cut) {
        return cursor.key(key).compareContent(cut) < 0;
    }

    @Override
    ByteReader row() {
        int start = rangeKeyLength() + 1;
        ByteReader stored = cursor.key();
        stored.skip(start);
        return stored;
    }

    private int rangeKeyLength() {
        return ranged ? (int) cursor.value().readVarint() : 0;
    }

    private Bytes keyOf(ArrivingRow row) {
        row.writeRowForm(key.set(row.rangeKey()).appendByte(BEFORE_ROWS));
        return key;
    }

    private Bytes valueOf(int rangeKeyLength, long matches) {
        value.clear();
        if (ranged) {
            value.appendVarint(rangeKeyLength);
        }
        return counted ? value.appendSignedVarint(matches) : value;
    }
}
