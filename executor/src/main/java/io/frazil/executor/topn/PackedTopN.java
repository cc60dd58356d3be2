package io.frazil.executor.topn;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.TopN;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.state.ByteSlots;
import io.frazil.executor.state.EntrySet;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.MapState;

/**
 * A view's first few rows, by ROW_NUMBER, of an append-only input. A partition is one value of a map, so a row costs one
 * lookup, and nothing more if it does not make the top.
 *
 * <p>The value of a changed partition is set aside before its first change, and the difference is emitted at the end of
 * the epoch, or sooner if much has been set aside.
 */
final class PackedTopN implements Operator {
    private static final int MOST_BYTES_SET_ASIDE = 4 << 20;

    private final int offset;
    private final int lastRank;
    private final boolean withRank;
    private final KeyBatch partitions;
    private final KeyEncoder order;
    private final ByteSlots tops = new ByteSlots();
    private final MapState state;
    private final RankOutput output;

    private final EntrySet changed = new EntrySet();
    /** The emitted value of each of {@link #changed}, in its order, after its length as a varint. */
    private final Bytes emitted = new Bytes();

    private final PackedRows before;
    private final PackedRows after;
    private final Bytes sortKey = new Bytes();
    private final Bytes packed = new Bytes();
    private final ByteReader emittedReader = new ByteReader();
    private final ByteReader reader = new ByteReader();

    PackedTopN(TopN node, OperatorContext context) {
        offset = (int) node.offset();
        lastRank = (int) TopNs.lastRank(node);
        withRank = node.withRank();
        partitions = new KeyBatch(KeyEncoder.of(node.input().types(), node.partition()));
        order = KeyEncoder.ordering(node.input().types(), node.order());
        state = context.states().newMap(tops);
        output = new RankOutput(node, context);
        before = new PackedRows(lastRank);
        after = new PackedRows(lastRank);
    }

    @Override
    public void accept(int input, Batch changes) {
        int[] entries = state.findOrAdd(partitions.fill(changes));
        for (int row = 0; row < changes.size(); row++) {
            add(entries[row], changes, row);
        }
        boolean underPressure = state.isUnderPressure();
        if (underPressure || emitted.length() > MOST_BYTES_SET_ASIDE) {
            emitDifferences();
        }
        if (underPressure) {
            state.evict();
        }
    }

    @Override
    public void endEpoch() {
        emitDifferences();
    }

    private void add(int entry, Batch changes, int row) {
        PackedRows top = before.read(tops.get(entry));
        int orderLength = order.write(changes, row, sortKey.clear()).length();
        if (top.size() == lastRank && top.endsBefore(sortKey)) {
            return;
        }
        RowForm.write(changes, row, sortKey);
        int position = top.countUpTo(sortKey);
        int copies = (int) Math.min(changes.weight(row), lastRank - position);
        if (copies == 0) {
            return;
        }
        setAside(entry, top);
        top.copy(0, position, packed.clear());
        for (int copy = 0; copy < copies; copy++) {
            PackedRows.append(sortKey, orderLength, packed);
        }
        top.copy(position, Math.min(top.size(), lastRank - copies), packed);
        tops.set(entry, packed);
        state.markChanged(entry);
    }

    private void setAside(int entry, PackedRows top) {
        int known = changed.size();
        changed.add(entry);
        if (changed.size() > known) {
            top.copy(0, top.size(), emitted.appendVarint(tops.get(entry).remaining()));
        }
    }

    private void emitDifferences() {
        emittedReader.reset(emitted);
        for (int i = 0; i < changed.size(); i++) {
            int length = (int) emittedReader.readVarint();
            before.read(reader.reset(emitted.array(), emittedReader.skip(length), length));
            after.read(tops.get(changed.get(i)));
            emitDifference();
        }
        changed.clear();
        emitted.clear();
        output.flush();
    }

    /** Merges the two lists. Rows only join them, so the earlier one is never longer. */
    private void emitDifference() {
        int old = offset;
        for (int index = offset; index < after.size(); index++) {
            if (old < before.size() && before.compare(old, after, index) == 0) {
                old++;
                continue;
            }
            if (withRank && old < before.size()) {
                emit(before, old++, -1);
            }
            emit(after, index, 1);
        }
        while (old < before.size()) {
            emit(before, old++, -1);
        }
    }

    private void emit(PackedRows rows, int index, long weight) {
        output.emit(rows.row(index), index + 1L, weight);
    }
}
