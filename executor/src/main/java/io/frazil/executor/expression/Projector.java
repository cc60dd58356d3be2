package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Column;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Computes one column for each of some expressions. A bare input column is passed on without a copy. */
public final class Projector {
    private static final int COMPUTED = -1;

    private final Environment environment;
    private final Scope scope;
    private final Evaluator[] evaluators;
    /** For each output column, the input column that it is, or {@link #COMPUTED}. */
    private final int[] origins;

    private final Batch computed;
    /** Takes the rows that remain when not all of the input can be handed on at once. */
    private final Batch gathered;
    /** The first failure of each row that has one. */
    private final Map<Integer, SqlException> failures = new HashMap<>();

    Projector(List<Expression> expressions, List<Piece> pieces, Environment environment) {
        this.environment = environment;
        scope = new Scope(environment);
        evaluators = Piece.openAll(pieces, scope);
        origins = expressions.stream()
                .mapToInt(expression -> expression instanceof Expression.Input column ? column.index() : COMPUTED)
                .toArray();
        computed = environment
                .workspace()
                .newBatch(expressions.stream().map(Expression::type).toList());
        gathered = environment.workspace().newBatch(computed.types());
    }

    /**
     * Hands on the results for the rows of {@code input}, in order and with their weights: in one batch, unless they are
     * very large. A row that fails is left out. If that ends the query, the rows before it are handed on first.
     */
    public void project(Batch input, BatchConsumer output) {
        scope.beginPass();
        int from = 0;
        while (from < input.size()) {
            failures.clear();
            int to = input.size();
            for (int i = 0; i < origins.length; i++) {
                if (origins[i] == COMPUTED) {
                    to = compute(evaluators[i], input, from, to, computed.column(i));
                }
            }
            if (to - from == input.size() && failures.isEmpty()) {
                output.accept(share(input));
            } else {
                gather(input, from, to, output);
            }
            from = to;
        }
    }

    /** Fills a column with the values for a range of rows, or for the start of it, and returns where they end. */
    private int compute(Evaluator evaluator, Batch input, int from, int to, Column out) {
        out.clear();
        while (true) {
            try {
                evaluator.project(input, from + out.size(), to, out);
                return from + out.size();
            } catch (SqlException failure) {
                failures.putIfAbsent(evaluator.current, failure);
                out.appendNull();
                if (environment.stopsAtFailure()) {
                    return from + out.size();
                }
            }
        }
    }

    private Batch share(Batch input) {
        Column[] columns = new Column[origins.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = origins[i] == COMPUTED ? computed.column(i) : input.column(origins[i]);
        }
        return Batch.of(columns, input.weights());
    }

    private void gather(Batch input, int from, int to, BatchConsumer output) {
        gathered.clear();
        for (int row = from; row < to; row++) {
            SqlException failure = failures.isEmpty() ? null : failures.get(row);
            if (failure != null) {
                if (environment.stopsAtFailure()) {
                    gathered.drainTo(output);
                }
                environment.fail(failure, input, row, input.weight(row));
                continue;
            }
            for (int i = 0; i < origins.length; i++) {
                if (origins[i] == COMPUTED) {
                    gathered.column(i).appendFrom(computed.column(i), row - from);
                } else {
                    gathered.column(i).appendFrom(input.column(origins[i]), row);
                }
            }
            gathered.endRow(input.weight(row));
        }
        gathered.drainTo(output);
    }
}
