package io.frazil.executor.join;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;

/** The rows that one side keeps, and a position among them. */
abstract sealed class KeptRows implements JoinRow permits StoredRow, PackedSide {
    private final int width;

    KeptRows(JoinShape.Side side) {
        width = side.types().size();
    }

    /** Adds a row with its weight. If it is new, it has this many matches. */
    abstract void add(ArrivingRow row, long matches);

    /** Moves to the first row that has the join key of {@code keyed} and meets the range against {@code other}. */
    abstract boolean firstCandidate(ArrivingRow keyed, JoinRow other);

    abstract boolean nextCandidate();

    abstract long count();

    /** A reader of the row form. */
    abstract ByteReader row();

    /** Puts into the state whatever was held back from it. */
    void endEpoch() {}

    @Override
    public final void appendTo(Batch target, int first) {
        ByteReader row = row();
        for (int i = 0; i < width; i++) {
            RowForm.read(row, target.column(first + i));
        }
    }

    @Override
    public final void appendSomeTo(Batch target, int first, boolean[] wanted) {
        ByteReader row = row();
        for (int i = first; i < first + width; i++) {
            if (wanted[i]) {
                RowForm.read(row, target.column(i));
            } else {
                RowForm.skip(row);
            }
        }
    }
}
