package io.frazil.executor.topn;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.TopN;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A view's top-N without ranks: the rows before the {@link Cut} at the last rank, less those before the cut at the offset.
 *
 * <p>Cuts are settled when the epoch ends, so the rows that cross them are those of the net change. With an append-only
 * input they are settled after each row instead, so that rows beyond the last rank need never be kept.
 */
final class OrderedTopN implements Operator {
    private final boolean appendOnly;
    private final KeyEncoder partitionKeys;
    private final Upkeep upkeep;
    private final RankedRows rows;
    private final @Nullable Cut skipped;
    private final @Nullable Cut kept;
    private final CutStore cuts;
    private final OrderedCursor unsettled;
    private final RowBuffer output;
    private final Bytes partition = new Bytes();
    private final Bytes noValue = new Bytes(0);

    /** Takes its offset from {@code offset}, and only its last rank from the node. */
    OrderedTopN(TopN node, long offset, OperatorContext context) {
        appendOnly = node.appendOnly();
        partitionKeys = KeyEncoder.of(node.input().types(), node.partition());
        output = new RowBuffer(context, node.input().types());
        upkeep = new Upkeep(context);
        rows = new RankedRows(node, upkeep);
        long lastRank = TopNs.lastRank(node);
        skipped = offset == 0 ? null : new Cut(offset, rows, (row, weight) -> emit(row, -weight), false);
        kept = lastRank == TopNs.ALL ? null : new Cut(lastRank, rows, this::emit, appendOnly);
        List<Cut> present = Stream.of(skipped, kept).filter(Objects::nonNull).toList();
        cuts = new CutStore(present, upkeep);
        unsettled = upkeep.newState().newCursor();
    }

    @Override
    public void accept(int input, Batch changes) {
        for (int row = 0; row < changes.size(); row++) {
            change(changes, row);
            upkeep.step();
        }
        output.flush();
        upkeep.check();
    }

    @Override
    public void endEpoch() {
        for (boolean found = unsettled.first(); found; found = unsettled.next()) {
            rows.open(unsettled.key(partition));
            unsettled.remove();
            cuts.load(partition);
            cuts.settleAndSave();
            upkeep.step();
        }
        output.flush();
    }

    private void change(Batch changes, int row) {
        long weight = changes.weight(row);
        cuts.load(partitionKeys.write(changes, row, partition.clear()));
        Bytes group = rows.prepare(changes, row);
        boolean beyond = cuts.isBeyondAll(group);
        // A row beyond the cuts is kept only in case one of them moves up to it.
        long ranks = 0;
        if (!beyond || !(appendOnly || (skipped == null && kept == null))) {
            rows.open(partition);
            ranks = rows.add(weight);
        }
        int times = kept == null || kept.count(group, ranks) ? 1 : 0;
        times -= skipped != null && skipped.count(group, ranks) ? 1 : 0;
        if (times != 0) {
            output.appendRow(changes, row, times * weight);
        }
        if (!beyond && appendOnly) {
            cuts.settleAndSave();
        } else if (!beyond) {
            cuts.save();
            unsettled.put(partition, noValue);
        }
    }

    private void emit(ByteReader row, long weight) {
        RowForm.read(row, output.batch());
        output.endRow(weight);
    }
}
