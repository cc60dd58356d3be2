package io.frazil.executor.topn;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.TopN;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import java.util.List;

/** An ad-hoc query's top-N. It keeps the rows up to the last rank, and emits them by partition and rank at the end. */
final class QueryTopN implements Operator {
    private final TopN node;
    private final long lastRank;
    private final KeyEncoder partitionKeys;
    private final Upkeep upkeep;
    private final RankedRows rows;
    private final Cut kept;
    private final CutStore cuts;
    private final OrderedCursor partitions;
    private final RankOutput output;
    private final RankedRows.Visitor emitter = this::emit;
    private final Bytes partition = new Bytes();
    private final Bytes group = new Bytes();
    /** The rank of the row that is being emitted. */
    private long rank;
    /** The ranks that {@link #group} takes up, or 0 between partitions. */
    private long groupRanks;

    private boolean ended;

    QueryTopN(TopN node, OperatorContext context) {
        this.node = node;
        lastRank = TopNs.lastRank(node);
        partitionKeys = KeyEncoder.of(node.input().types(), node.partition());
        output = new RankOutput(node, context);
        upkeep = new Upkeep(context);
        rows = new RankedRows(node, upkeep);
        kept = new Cut(lastRank, rows, (row, weight) -> {}, true);
        cuts = new CutStore(List.of(kept), upkeep);
        partitions = upkeep.newState().newCursor();
    }

    @Override
    public void accept(int input, Batch changes) {
        for (int row = 0; row < changes.size() && node.limit() != 0; row++) {
            if (!cuts.load(partitionKeys.write(changes, row, partition.clear()))) {
                partitions.add(partition, 1);
            }
            Bytes changed = rows.prepare(changes, row);
            if (!kept.isBeyond(changed)) {
                rows.open(partition);
                kept.count(changed, rows.add(changes.weight(row)));
                cuts.settleAndSave();
            }
        }
        upkeep.check();
    }

    @Override
    public void endEpoch() {
        ended = true;
    }

    @Override
    public boolean resume() {
        boolean more = ended;
        for (int groups = 0; more && groups < Batch.FULL_ROWS; groups++) {
            more = groupRanks != 0 || startPartition();
            if (more) {
                emitGroup();
                groupRanks = rows.nextGroup(group);
            }
        }
        output.flush();
        return more;
    }

    private boolean startPartition() {
        if (!partitions.first()) {
            return false;
        }
        rows.open(partitions.key(partition));
        partitions.remove();
        rank = 1;
        groupRanks = rows.firstGroup(group);
        return true;
    }

    private void emitGroup() {
        long end = rank + groupRanks;
        long shownRanks = rows.splitsGroups() ? groupRanks : 1;
        for (long last = Math.min(lastRank, rank + shownRanks - 1); rank <= last; rank++) {
            if (rank > node.offset()) {
                rows.visit(group, 1, emitter);
            }
        }
        rank = end;
    }

    private void emit(ByteReader row, long weight) {
        output.emit(row, rank, weight);
    }
}
