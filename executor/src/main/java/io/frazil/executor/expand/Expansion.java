package io.frazil.executor.expand;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expand;
import io.frazil.core.type.SqlType;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.operator.RowBuffer;
import java.util.List;

/**
 * Emits each input row with each row of some set-returning calls, a bounded batch at a time. In an ad-hoc query it
 * pauses between batches, so a long series is made no faster than it is read.
 *
 * <p>A call that fails gives an error in place of the rest of its input row's output.
 */
public final class Expansion implements Operator {
    private final SetCall[] calls;
    private final boolean ordinality;
    private final boolean outer;
    private final Environment environment;
    private final RowBuffer output;
    private final long stepsAtOnce;
    /** The input rows that were left when it paused. */
    private final Batch held;

    private int nextRow;
    /** How many rows the current input row has given. */
    private long number;

    private Expansion(Expand node, List<Compiled<SetCall>> calls, List<SqlType> types, OperatorContext context) {
        this.calls =
                calls.stream().map(call -> call.open(context.environment())).toArray(SetCall[]::new);
        ordinality = node.ordinality();
        outer = node.outer();
        environment = context.environment();
        output = new RowBuffer(context, types);
        stepsAtOnce = context.isAdHoc() ? 2 * Batch.FULL_ROWS : Long.MAX_VALUE;
        held = context.workspace().newBatch(types.subList(0, types.size() - calls.size() - (ordinality ? 1 : 0)));
    }

    public static OperatorFactory compile(Expand node, ExpressionCompiler compiler) {
        List<Compiled<SetCall>> calls = node.calls().stream()
                .map(call -> SetCall.compile(call, compiler))
                .toList();
        List<SqlType> types = node.types();
        return context -> new Expansion(node, calls, types, context);
    }

    @Override
    public void accept(int input, Batch changes) {
        nextRow = 0;
        if (expand(changes)) {
            for (int row = nextRow; row < changes.size(); row++) {
                held.appendRow(changes, row, changes.weight(row));
            }
            nextRow = 0;
        }
    }

    @Override
    public boolean resume() {
        return expand(held);
    }

    /** Goes on with the rows of a batch, and returns true if it paused before their end. */
    private boolean expand(Batch input) {
        for (long steps = 0; nextRow < input.size() && steps < stepsAtOnce; steps++) {
            if (!step(input, nextRow)) {
                nextRow++;
                number = 0;
            }
        }
        output.flush();
        boolean paused = nextRow < input.size();
        if (!paused) {
            held.clear();
        }
        return paused;
    }

    /** Emits the next row for an input row, or returns false if it has no more. */
    private boolean step(Batch input, int row) {
        boolean any;
        try {
            any = advance(input, row, number == 0);
        } catch (SqlException failure) {
            output.flush();
            environment.fail(failure, input, row, input.weight(row));
            return false;
        }
        if (any) {
            number++;
        }
        if (any || (outer && number == 0)) {
            emit(input, row);
        }
        return any;
    }

    /** Moves every call to its next row, and returns whether any has one. */
    private boolean advance(Batch input, int row, boolean first) {
        boolean any = false;
        for (SetCall call : calls) {
            if (first) {
                call.start(input, row);
            }
            any |= call.next();
        }
        return any;
    }

    private void emit(Batch input, int row) {
        Batch out = output.batch();
        int column = 0;
        for (; column < input.width(); column++) {
            out.column(column).appendFrom(input.column(column), row);
        }
        for (SetCall call : calls) {
            out.column(column++).append(call.value());
        }
        if (ordinality && number == 0) {
            out.column(column).appendNull();
        } else if (ordinality) {
            out.column(column).appendLong(number);
        }
        output.endRow(input.weight(row));
    }
}
