package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.WindowCall;

/** {@code last_value}. */
final class LastValue extends FrameSweep {
    private final int argument;

    LastValue(WindowCall call, Frame frame, Partition partition, Slot slot) {
        super(frame, partition, slot);
        argument = call.arguments().get(0);
    }

    /** If frames end with the partition and are never empty, all rows see a change of its last row, and none any other. */
    @Override
    boolean prepare() {
        if (!frame.endsAtLastRow()) {
            return false;
        }
        boolean neverEmpty = frame.startsAtFirstRow() || frame.startsAtCurrentRow();
        return !neverEmpty
                || !probe.toEnd().previous()
                || slot.isNew(probe)
                || !change.seek(probe.key()).atEnd();
    }

    @Override
    boolean seesAhead(RowCursor earlier, Bytes changed, long distance) {
        return !frame.endsAtLastRow() && super.seesAhead(earlier, changed, distance);
    }

    @Override
    void computeOverFrame(RowCursor current) {
        if (follow(current) && probe.moveTo(end.cursor()).previous()) {
            slot.set(probe, argument);
        } else {
            slot.setNull();
        }
    }
}
