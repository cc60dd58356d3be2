package io.frazil.executor.setop;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.SetOperation;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;

/**
 * An ad-hoc query's set operation. It counts the right input, which ends first, and streams the left in order. Each left
 * row then changes its count to what the next equal row must meet.
 */
final class QuerySetOperation implements Operator {
    private final SetOperation node;
    private final KeyBatch keys;
    private final Upkeep upkeep;
    private final OrderedState state;
    private final OrderedCursor counts;
    private final RowBuffer output;
    private final Bytes onlyEntry = new Bytes(0);

    QuerySetOperation(SetOperation node, KeyBatch keys, OperatorContext context) {
        this.node = node;
        this.keys = keys;
        upkeep = new Upkeep(context);
        state = upkeep.newState();
        counts = state.newCursor();
        output = new RowBuffer(context, node.types());
    }

    @Override
    public void accept(int input, Batch changes) {
        state.prefetch(keys.fill(changes));
        for (int row = 0; row < changes.size(); row++) {
            counts.open(keys, row);
            if (input == SetOperations.LEFT) {
                meetRight(changes, row);
            } else {
                counts.add(onlyEntry, changes.weight(row));
            }
        }
        output.flush();
        upkeep.check();
    }

    private void meetRight(Batch rows, int row) {
        long right = counts.first() ? counts.count() : 0;
        long copies = SetOperations.copies(node, rows.weight(row), right);
        long remaining = node.kind() == SetOperation.Kind.INTERSECT ? 0 : 1;
        if (node.all()) {
            remaining = Math.max(0, right - rows.weight(row));
        }
        if (remaining != right) {
            counts.add(onlyEntry, remaining - right);
        }
        if (copies > 0) {
            output.appendRow(rows, row, copies);
        }
    }
}
