package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Hold;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.RowBuffer;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.OrderedCursor;

/**
 * EMIT ON WINDOW CLOSE. Rows wait, with their net counts, until the watermark passes them. Each time is a partition of
 * its own, because all rows of a window share theirs: at the front of one key it would make every comparison a long one.
 */
public final class HoldOperator implements Operator {
    private final int column;
    private final Upkeep upkeep;
    private final OrderedCursor waiting;
    private final OrderedCursor waitingTimes;
    private final Frontier frontier;
    private final RowBuffer output;
    private final Bytes time = new Bytes();
    private final Bytes key = new Bytes();

    public HoldOperator(Hold node, ExpressionCompiler compiler, OperatorContext context) {
        column = node.column();
        upkeep = new Upkeep(context);
        waiting = upkeep.newState().newCursor();
        waitingTimes = upkeep.newState().newCursor();
        frontier = new Frontier(node.watermark(), compiler, context);
        output = new RowBuffer(context, node.types());
    }

    @Override
    public void accept(int input, Batch changes) {
        Column times = changes.column(column);
        for (int row = 0; row < changes.size(); row++) {
            if (frontier.setAsideIfTimeless(changes, column, row)) {
                continue;
            }
            if (frontier.isLate(times, row)) {
                frontier.setAside(changes, row);
            } else {
                time.clear().appendOrderedLong(times.getLong(row));
                if (!waitingTimes.find(time)) {
                    waitingTimes.add(time, 1);
                }
                RowForm.write(changes, row, key.clear());
                waiting.open(time).add(key, changes.weight(row));
            }
        }
        upkeep.check();
    }

    @Override
    public void endEpoch() {
        long watermark = frontier.advance();
        while (waitingTimes.first() && waitingTimes.key().readOrderedLong() < watermark) {
            waiting.open(waitingTimes.key(time));
            waitingTimes.remove();
            while (waiting.first()) {
                RowForm.read(waiting.key(), output.batch());
                output.endRow(waiting.count());
                waiting.remove();
                upkeep.step();
            }
        }
        output.flush();
    }
}
