package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.value.Cell;
import java.util.List;

/** {@code lag} and {@code lead}. The offset may differ from row to row. */
final class Neighbor extends Sweep {
    private final List<Integer> arguments;
    private final int direction;
    private final RowEdge target;
    private final HighWater behindMark;
    private final HighWater aheadMark;
    private final Cell offset = new Cell().setLong(1);
    private long furthestBehind;
    private long furthestAhead;

    /** The direction is 1 if a positive offset leads to later rows, and otherwise -1. */
    Neighbor(WindowCall call, int direction, Partition partition, Slot slot) {
        super(partition, slot);
        this.direction = direction;
        arguments = call.arguments();
        target = new RowEdge(0, false, partition);
        behindMark = new HighWater(partition);
        aheadMark = new HighWater(partition);
    }

    @Override
    boolean prepare() {
        long least = 0;
        long greatest = 0;
        for (; !change.atEnd(); change.next()) {
            if (readOffset(change)) {
                least = Math.min(least, direction * offset.getLong());
                greatest = Math.max(greatest, direction * offset.getLong());
            }
        }
        furthestBehind = behindMark.raise(-least);
        furthestAhead = aheadMark.raise(greatest);
        return false;
    }

    @Override
    boolean seesAhead(RowCursor earlier, Bytes changed, long distance) {
        return distance <= furthestAhead;
    }

    @Override
    boolean reachesBeyond(RowCursor later, Bytes changed, long distance) {
        return distance < furthestBehind;
    }

    @Override
    void begin(RowCursor first) {
        target.place(first);
    }

    @Override
    void compute(RowCursor current) {
        if (!readOffset(current)) {
            slot.setNull();
        } else if (target.moveTo(direction * offset.getLong())) {
            slot.set(target.cursor(), arguments.get(0));
        } else if (arguments.size() > 2) {
            slot.set(current, arguments.get(2));
        } else {
            slot.setNull();
        }
        target.leaveRow();
    }

    /** Returns false if the offset is null. */
    private boolean readOffset(RowCursor row) {
        return arguments.size() < 2 || !row.word(arguments.get(1), offset).isNull();
    }
}
