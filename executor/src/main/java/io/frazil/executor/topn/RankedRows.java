package io.frazil.executor.topn;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.TopN;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import java.util.Arrays;

/**
 * The sorted rows of one partition at a time, in <em>groups</em> that share a rank.
 *
 * <p>A row's key is its ordering key, the row, and the length of the ordering key as an int. Under ROW_NUMBER each
 * distinct row is a group, with that key. Otherwise a group is the rows that tie, and its key is their ordering key.
 * Each group takes up some <em>ranks</em>: as many as it has rows or, under DENSE_RANK, one.
 */
final class RankedRows {
    /** Takes rows in order. The reader is valid only during the call. */
    @FunctionalInterface
    interface Visitor {
        void visit(ByteReader row, long weight);
    }

    private final boolean byRow;
    private final boolean dense;
    private final KeyEncoder order;
    private final Upkeep upkeep;
    private final OrderedCursor rows;
    private final OrderedCursor groups;
    private final Bytes orderKey = new Bytes();
    private final Bytes rowKey = new Bytes();
    private final Bytes visitedKey = new Bytes();
    private final ByteReader reader = new ByteReader();

    RankedRows(TopN node, Upkeep upkeep) {
        this.upkeep = upkeep;
        byRow = node.ranking() == TopN.Ranking.ROW_NUMBER;
        dense = node.ranking() == TopN.Ranking.DENSE_RANK;
        order = KeyEncoder.ordering(node.input().types(), node.order());
        rows = upkeep.newState().newCursor();
        groups = byRow ? rows : upkeep.newState().newCursor();
    }

    /** Whether a limit can fall among the copies of a group's one row. Other groups are shown whole or not at all. */
    boolean splitsGroups() {
        return byRow;
    }

    void open(Bytes partition) {
        rows.open(partition);
        if (!byRow) {
            groups.open(partition);
        }
    }

    /** Makes a row the one that {@link #add} adds, and returns the key of its group. */
    Bytes prepare(Batch batch, int row) {
        RowForm.write(batch, row, rowKey.set(order.write(batch, row, orderKey.clear())));
        rowKey.appendInt(orderKey.length());
        return byRow ? rowKey : orderKey;
    }

    /** Adds the prepared row, and returns how many more ranks its group takes up. */
    long add(long weight) {
        rows.add(rowKey, weight);
        if (byRow) {
            return weight;
        }
        long size = groups.add(orderKey, weight);
        return ranksOf(size) - ranksOf(size - weight);
    }

    /** Replaces a key with that of the next group and returns the ranks that it takes up, or returns 0 at the end. */
    long nextGroup(Bytes group) {
        return groups.higher(group) ? arrive(group) : 0;
    }

    long previousGroup(Bytes group) {
        return groups.lower(group) ? arrive(group) : 0;
    }

    long firstGroup(Bytes group) {
        return groups.first() ? arrive(group) : 0;
    }

    /** Visits a group that many times: as copies of its row, which may be gone, or else all its rows with their counts. */
    void visit(Bytes group, long times, Visitor visitor) {
        if (byRow) {
            visitor.visit(rowIn(group), times);
            return;
        }
        for (boolean found = rows.ceiling(group); found && isIn(group); found = rows.next()) {
            visitor.visit(rowIn(visitedKey), times * rows.count());
            upkeep.step();
        }
    }

    void forget(Bytes group) {
        if (groups.find(group)) {
            groups.remove();
        }
        for (boolean found = !byRow && rows.ceiling(group); found && isIn(group); found = rows.next()) {
            rows.remove();
            upkeep.step();
        }
    }

    private long arrive(Bytes group) {
        upkeep.step();
        groups.key(group);
        return ranksOf(groups.count());
    }

    private long ranksOf(long size) {
        return dense && size != 0 ? 1 : size;
    }

    private boolean isIn(Bytes group) {
        int length = group.length();
        return rows.key(visitedKey).length() >= length
                && Arrays.equals(visitedKey.array(), 0, length, group.array(), 0, length);
    }

    private ByteReader rowIn(Bytes key) {
        int end = key.length() - Integer.BYTES;
        int start = Bytes.intAt(key.array(), end);
        return reader.reset(key.array(), start, end - start);
    }
}
