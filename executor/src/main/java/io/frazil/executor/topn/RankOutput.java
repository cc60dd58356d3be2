package io.frazil.executor.topn;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.plan.TopN;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;

/** Emits stored rows, each with its rank if the plan asks for that. */
final class RankOutput {
    private final int width;
    private final boolean withRank;
    private final RowBuffer buffer;

    RankOutput(TopN node, OperatorContext context) {
        width = node.input().types().size();
        withRank = node.withRank();
        buffer = new RowBuffer(context, node.types());
    }

    void emit(ByteReader row, long rank, long weight) {
        Batch out = buffer.batch();
        for (int i = 0; i < width; i++) {
            RowForm.read(row, out.column(i));
        }
        if (withRank) {
            out.column(width).appendLong(rank);
        }
        buffer.endRow(weight);
    }

    void flush() {
        buffer.flush();
    }
}
