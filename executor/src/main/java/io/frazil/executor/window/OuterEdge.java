package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;

/** UNBOUNDED PRECEDING or UNBOUNDED FOLLOWING. */
record OuterEdge(boolean isEnd, RowCursor cursor) implements Edge {
    @Override
    public void place(RowCursor row) {
        if (isEnd) {
            cursor.toEnd();
        } else {
            cursor.toFirst();
        }
    }

    @Override
    public boolean canPass(RowCursor earlier, Bytes changed, long distance) {
        return isEnd;
    }

    @Override
    public boolean canTrail(RowCursor later, Bytes changed, long distance) {
        return !isEnd;
    }
}
