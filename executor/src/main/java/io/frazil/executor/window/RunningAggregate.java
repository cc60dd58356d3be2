package io.frazil.executor.window;

/** An aggregate over frames that start with the partition. A row's carry is the accumulator's state for its frame. */
final class RunningAggregate extends FrameSweep {
    private final Aggregator aggregator;
    private final boolean carries;
    private boolean resultKnown;

    RunningAggregate(Aggregator aggregator, Frame frame, Partition partition, Slot slot) {
        super(frame, partition, slot);
        this.aggregator = aggregator;
        carries = !partition.isAdHoc();
    }

    @Override
    void begin(RowCursor first) {
        if (probe.moveTo(first).previous()) {
            end.place(probe);
            end.leaveRow();
            aggregator.load(slot.storedCarry(probe));
            resultKnown = false;
        } else {
            refill(first);
        }
    }

    @Override
    void computeOverFrame(RowCursor current) {
        if (!end.aim(current)) {
            refill(current);
        }
        for (; end.lags(); end.step()) {
            aggregator.add(end.cursor(), 1);
            resultKnown = false;
        }
        if (!resultKnown) {
            aggregator.setResult(slot);
            if (carries) {
                aggregator.save(slot.carry().clear());
            }
            resultKnown = true;
        }
    }

    private void refill(RowCursor current) {
        end.place(current);
        aggregator.reset();
        for (probe.toFirst(); probe.isBefore(end.cursor()); probe.next()) {
            aggregator.add(probe, 1);
        }
        resultKnown = false;
    }
}
