package io.frazil.executor.window;

import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.KeyForm;
import io.frazil.core.value.Cell;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.functions.Retraction;
import java.util.Arrays;

/** An aggregate over the whole partition. If the changes leave it as it was, only the new rows are touched. */
final class PartitionAggregate extends Sweep {
    private final Aggregator aggregator;
    private final boolean adHoc;
    private final RowCursor probe;
    /** One entry: the length of the result as a varint, the result, and the state of an invertible accumulator. */
    private final OrderedCursor summary;
    /** For an extreme, the counted values: keyed by their key forms and then their row forms, which are also the values. */
    private final OrderedCursor candidates;

    private final Cell value = new Cell();
    private final Bytes onlyEntry = new Bytes(0);
    private final Bytes key = new Bytes();
    private final Bytes stored = new Bytes();
    private final KeyForm form;

    PartitionAggregate(Aggregator aggregator, Partition partition, Slot slot) {
        super(partition, slot);
        this.aggregator = aggregator;
        adHoc = partition.isAdHoc();
        probe = partition.newRowCursor();
        summary = partition.newSideState();
        candidates = partition.newSideState();
        form = KeyForm.ascending(aggregator.type());
    }

    @Override
    boolean prepare() {
        if (adHoc) {
            readAllRows();
            return true;
        }
        if (aggregator.picksExtreme()) {
            updateExtreme();
        } else if (aggregator.retraction() == Retraction.INVERTIBLE) {
            updateAccumulator();
        } else {
            readAllRows();
        }
        boolean changed = !summary.first() || !isStoredResult(slot.result());
        saveSummary();
        return changed;
    }

    @Override
    void begin(RowCursor first) {}

    @Override
    void compute(RowCursor current) {}

    private void readAllRows() {
        aggregator.reset();
        for (probe.toFirst(); !probe.atEnd(); probe.next()) {
            aggregator.add(probe, 1);
        }
        aggregator.setResult(slot);
    }

    private void updateAccumulator() {
        aggregator.reset();
        if (summary.first()) {
            ByteReader in = summary.value();
            in.skip((int) in.readVarint());
            aggregator.load(in);
        }
        for (; !change.atEnd(); change.next()) {
            aggregator.add(change, change.entry().count());
        }
        aggregator.setResult(slot);
    }

    private void updateExtreme() {
        boolean word = aggregator.type().isWord();
        for (; !change.atEnd(); change.next()) {
            if (aggregator.readCandidate(change, value)) {
                form.write(value, key.clear());
                RowForm.write(value, word, stored.clear());
                candidates.add(key.append(stored), stored, change.entry().count());
            }
        }
        value.setNull();
        if (aggregator.retraction() == Retraction.LEAST ? candidates.first() : candidates.last()) {
            RowForm.read(candidates.value(), word, value);
        }
        slot.set(value);
    }

    private boolean isStoredResult(Bytes result) {
        ByteReader in = summary.value();
        int length = (int) in.readVarint();
        return Arrays.equals(in.array(), in.position(), in.position() + length, result.array(), 0, result.length());
    }

    private void saveSummary() {
        if (!probe.toFirst().atEnd()) {
            stored.clear().appendVarint(slot.result().length()).append(slot.result());
            if (aggregator.retraction() == Retraction.INVERTIBLE) {
                aggregator.save(stored);
            }
            summary.put(onlyEntry, stored);
        } else if (summary.first()) {
            summary.remove();
        }
    }
}
