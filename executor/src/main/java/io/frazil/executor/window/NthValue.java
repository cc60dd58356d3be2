package io.frazil.executor.window;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.value.Cell;
import java.util.List;

/** {@code nth_value}, and {@code first_value}, which has no second argument. */
final class NthValue extends FrameSweep {
    private final List<Integer> arguments;
    private final HighWater furthest;
    private final Cell number = new Cell().setLong(1);

    NthValue(WindowCall call, Frame frame, Partition partition, Slot slot) {
        super(frame, partition, slot);
        arguments = call.arguments();
        furthest = new HighWater(partition);
    }

    /** If frames start with the partition, all rows see a change among its first few rows, and none a later change. */
    @Override
    boolean prepare() {
        if (!frame.startsAtFirstRow()) {
            return frame.endsAtLastRow();
        }
        probe.seek(change.key());
        long greatest = 0;
        for (; !change.atEnd(); change.next()) {
            greatest = readNumber(change) ? Math.max(greatest, number.getLong()) : greatest;
        }
        for (long rows = furthest.raise(greatest); rows > 0; rows--) {
            if (!probe.previous()) {
                return true;
            }
        }
        return false;
    }

    @Override
    boolean seesAhead(RowCursor earlier, Bytes changed, long distance) {
        return !frame.startsAtFirstRow() && super.seesAhead(earlier, changed, distance);
    }

    @Override
    void computeOverFrame(RowCursor current) {
        boolean inFrame = follow(current);
        if (!readNumber(current)) {
            slot.setNull();
        } else if (number.getLong() <= 0) {
            slot.setError(new SqlException(
                    SqlState.INVALID_ARGUMENT_FOR_NTH_VALUE, "argument of nth_value must be greater than zero"));
        } else if (inFrame && findNth()) {
            slot.set(probe, arguments.get(0));
        } else {
            slot.setNull();
        }
    }

    private boolean findNth() {
        probe.moveTo(start.cursor());
        for (long passed = 1; passed < number.getLong() && probe.isBefore(end.cursor()); passed++) {
            probe.next();
        }
        return probe.isBefore(end.cursor());
    }

    /** Returns false if the number is null. */
    private boolean readNumber(RowCursor row) {
        return arguments.size() < 2 || !row.word(arguments.get(1), number).isNull();
    }
}
