package io.frazil.executor.stateless;

import io.frazil.core.batch.Batch;
import io.frazil.core.type.SqlType;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.operator.RowBuffer;
import java.util.List;

/**
 * Gives a stateless operator each copy of a row by itself, so that each gets its own result from a volatile function.
 * Only ad-hoc queries have those, so weights are positive.
 */
public final class SeparateCopies implements Operator {
    private final Operator operator;
    private final RowBuffer copies;

    private SeparateCopies(Operator operator, RowBuffer copies) {
        this.operator = operator;
        this.copies = copies;
    }

    public static OperatorFactory before(OperatorFactory factory, List<SqlType> inputTypes) {
        return context -> {
            Operator operator = factory.create(context);
            return new SeparateCopies(
                    operator, new RowBuffer(context.withOutput(rows -> feed(operator, rows)), inputTypes));
        };
    }

    @Override
    public void accept(int input, Batch changes) {
        for (int row = 0; row < changes.size(); row++) {
            for (long copy = 0; copy < changes.weight(row); copy++) {
                copies.appendRow(changes, row, 1);
            }
        }
        copies.flush();
    }

    @Override
    public boolean resume() {
        return operator.resume();
    }

    private static void feed(Operator operator, Batch rows) {
        operator.finishWork();
        operator.accept(0, rows);
    }
}
