package io.frazil.executor.sort;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.Sort;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;

/** OFFSET and LIMIT over rows in the order they come. It is satisfied as soon as it has given the last. */
final class LimitOperator implements Operator {
    private final Slice slice;
    private final OperatorContext context;
    private final Batch output;

    LimitOperator(Sort node, Slice slice, OperatorContext context) {
        this.slice = slice;
        this.context = context;
        output = context.workspace().newBatch(node.types());
    }

    @Override
    public void accept(int input, Batch changes) {
        for (int row = 0; row < changes.size() && !slice.isExhausted(); row++) {
            long copies = slice.take(changes.weight(row));
            if (copies > 0) {
                output.appendRow(changes, row, copies);
            }
        }
        output.drainTo(context.output());
    }

    @Override
    public boolean isSatisfied() {
        return slice.isExhausted();
    }
}
