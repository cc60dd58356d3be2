package io.frazil.executor.window;

import io.frazil.functions.Retraction;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over frames whose start moves. A row that leaves the frame is taken back if the aggregate allows it, and
 * otherwise the frame is read again.
 */
final class SlidingAggregate extends FrameSweep {
    private final Aggregator aggregator;
    private final @Nullable SlidingExtreme extreme;
    private boolean resultKnown;

    SlidingAggregate(Aggregator aggregator, Frame frame, Partition partition, Slot slot) {
        super(frame, partition, slot);
        this.aggregator = aggregator;
        extreme = aggregator.picksExtreme() ? new SlidingExtreme(aggregator) : null;
    }

    @Override
    boolean prepare() {
        return frame.endsAtLastRow();
    }

    @Override
    void begin(RowCursor first) {
        super.begin(first);
        refill();
    }

    @Override
    void computeOverFrame(RowCursor current) {
        if (!start.aim(current) || !end.aim(current)) {
            begin(current);
        }
        boolean intact = true;
        for (; start.lags(); start.step()) {
            if (start.cursor().isBefore(end.cursor())) {
                intact &= remove(start.cursor());
            }
        }
        for (; end.lags(); end.step()) {
            if (!end.cursor().isBefore(start.cursor())) {
                add(end.cursor());
            }
        }
        if (!intact) {
            refill();
        }
        if (extreme != null) {
            slot.set(extreme.best());
        } else if (!resultKnown) {
            aggregator.setResult(slot);
        }
        resultKnown = true;
    }

    private void refill() {
        aggregator.reset();
        if (extreme != null) {
            extreme.clear();
        }
        for (probe.moveTo(start.cursor()); probe.isBefore(end.cursor()); probe.next()) {
            add(probe);
        }
        resultKnown = false;
    }

    private void add(RowCursor row) {
        if (extreme != null) {
            extreme.add(row);
        } else {
            aggregator.add(row, 1);
        }
        resultKnown = false;
    }

    /** Returns false if the row cannot be taken back. */
    private boolean remove(RowCursor row) {
        resultKnown = false;
        if (extreme != null) {
            extreme.removeOldest();
        } else if (aggregator.retraction() == Retraction.INVERTIBLE) {
            aggregator.add(row, -1);
        } else {
            return false;
        }
        return true;
    }
}
