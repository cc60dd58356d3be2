package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;

/** An edge of a RANGE frame: just before, or just after, the rows with an ordering key that the current row gives. */
final class RangeEdge implements Edge {
    /** The ordering key at which an edge lies for a row. */
    @FunctionalInterface
    interface Target {
        /**
         * Replaces the content of {@code out} with the key.
         *
         * @param lean 0 for the row's own key; -1 for one that no later row's is before; 1 for one that no earlier row's
         *     is after
         */
        void write(RowCursor row, int lean, Bytes out);
    }

    private final Target target;
    private final boolean isEnd;
    private final RowCursor cursor;
    private final Bytes aimedAt = new Bytes();
    private final Bytes scratch = new Bytes();

    RangeEdge(Target target, boolean isEnd, Partition partition) {
        this.target = target;
        this.isEnd = isEnd;
        cursor = partition.newRowCursor();
    }

    @Override
    public RowCursor cursor() {
        return cursor;
    }

    @Override
    public void place(RowCursor row) {
        cursor.seek(aimedAt.set(keyFor(row, 0)));
    }

    @Override
    public boolean aim(RowCursor row) {
        boolean forwards = keyFor(row, 0).compareContent(aimedAt) >= 0;
        aimedAt.set(scratch);
        return forwards;
    }

    @Override
    public boolean lags() {
        return cursor.isBefore(aimedAt);
    }

    @Override
    public void follow(RowCursor row) {
        boolean forwards = aim(row);
        if (lags()) {
            step();
        }
        if (!forwards || lags()) {
            cursor.seek(aimedAt);
        }
    }

    @Override
    public boolean canPass(RowCursor earlier, Bytes changed, long distance) {
        return keyFor(earlier, 1).compareContent(changed) > 0;
    }

    @Override
    public boolean canTrail(RowCursor later, Bytes changed, long distance) {
        return keyFor(later, -1).compareContent(changed) <= 0;
    }

    private Bytes keyFor(RowCursor row, int lean) {
        target.write(row, lean, scratch);
        return isEnd ? RowKey.afterPeers(scratch) : scratch;
    }
}
