package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;

/**
 * A sweep whose results depend on each row's frame. A change affects the rows whose frames hold it. Where those run to
 * the start of the partition, the subclass accounts for the rows that lie further on than the frame's end can trail.
 */
abstract class FrameSweep extends Sweep {
    final Frame frame;
    final Edge start;
    final Edge end;
    /** Free for the subclass to use. */
    final RowCursor probe;

    FrameSweep(Frame frame, Partition partition, Slot slot) {
        super(partition, slot);
        this.frame = frame;
        start = frame.start().apply(partition);
        end = frame.end().apply(partition);
        probe = partition.newRowCursor();
    }

    @Override
    boolean seesAhead(RowCursor earlier, Bytes changed, long distance) {
        return end.canPass(earlier, changed, distance);
    }

    @Override
    final boolean reachesBeyond(RowCursor later, Bytes changed, long distance) {
        return end.canTrail(later, changed, distance)
                || (!frame.startsAtFirstRow() && start.canTrail(later, changed, distance));
    }

    @Override
    void begin(RowCursor first) {
        start.place(first);
        end.place(first);
    }

    @Override
    final void compute(RowCursor current) {
        computeOverFrame(current);
        start.leaveRow();
        end.leaveRow();
    }

    /** As {@link #compute}. The edges are still where they were for the previous row. */
    abstract void computeOverFrame(RowCursor current);

    /** Moves both edges to their places, and returns whether the frame has any rows. */
    final boolean follow(RowCursor current) {
        start.follow(current);
        end.follow(current);
        return start.cursor().isBefore(end.cursor());
    }
}
