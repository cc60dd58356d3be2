package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;

/** An edge of a ROWS frame: a number of rows from the current one, as far as the partition allows. */
final class RowEdge implements Edge {
    private final long offset;
    private final long wanted;
    private final RowCursor cursor;
    /** Where the cursor is, counted from the current row. */
    private long position;

    RowEdge(long offset, boolean isEnd, Partition partition) {
        this.offset = Math.max(-Long.MAX_VALUE, Math.min(offset, Long.MAX_VALUE - 1));
        wanted = this.offset + (isEnd ? 1 : 0);
        cursor = partition.newRowCursor();
    }

    @Override
    public RowCursor cursor() {
        return cursor;
    }

    @Override
    public void place(RowCursor row) {
        cursor.moveTo(row);
        position = 0;
        moveTo(wanted);
    }

    /** Moves towards a position, and returns whether there is a row at it. */
    boolean moveTo(long target) {
        while (position > target && cursor.previous()) {
            position--;
        }
        while (position < target && !cursor.atEnd()) {
            step();
        }
        return position == target && !cursor.atEnd();
    }

    @Override
    public boolean lags() {
        return position < wanted && !cursor.atEnd();
    }

    @Override
    public void step() {
        cursor.next();
        position++;
    }

    @Override
    public void leaveRow() {
        position--;
    }

    @Override
    public boolean canPass(RowCursor earlier, Bytes changed, long distance) {
        return distance <= offset;
    }

    @Override
    public boolean canTrail(RowCursor later, Bytes changed, long distance) {
        return distance < -offset;
    }
}
