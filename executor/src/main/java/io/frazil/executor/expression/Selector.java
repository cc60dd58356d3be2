package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.error.SqlException;
import org.jspecify.annotations.Nullable;

/** Finds the rows for which a condition is true. */
public final class Selector {
    /** If at least this many rows pass for each that does not, they are copied a run at a time. */
    private static final int LONG_RUN = 6;

    private final Environment environment;
    private final Scope scope;
    private final Evaluator condition;
    private boolean[] passed = {};
    private int[] selected = {};
    private @Nullable Batch gathered;

    Selector(Piece piece, Environment environment) {
        this.environment = environment;
        scope = new Scope(environment);
        condition = piece.open(scope);
    }

    /**
     * Hands on the rows of {@code input} that pass, if there are any, in one batch. A row that fails is left out. If
     * that ends the query, the rows before it are handed on first.
     */
    public void filter(Batch input, BatchConsumer output) {
        int size = input.size();
        if (passed.length < size) {
            passed = new boolean[size];
            selected = new int[size];
        }
        scope.beginPass();
        int from = 0;
        while (from < size) {
            try {
                condition.test(input, from, size, passed);
                from = size;
            } catch (SqlException failure) {
                int row = condition.current;
                if (environment.stopsAtFailure()) {
                    handOn(input, row, output);
                }
                environment.fail(failure, input, row, input.weight(row));
                passed[row] = false;
                from = row + 1;
            }
        }
        handOn(input, size, output);
    }

    private void handOn(Batch input, int end, BatchConsumer output) {
        int count = 0;
        for (int row = 0; row < end; row++) {
            selected[count] = row;
            count += passed[row] ? 1 : 0;
        }
        if (count > 0) {
            output.accept(count == input.size() ? input : gather(input, count));
        }
    }

    private Batch gather(Batch input, int count) {
        if (gathered == null) {
            gathered = environment.workspace().newBatch(input.types());
        }
        gathered.clear();
        if (count < (input.size() - count) * LONG_RUN) {
            gathered.appendRows(input, selected, count);
            return gathered;
        }
        for (int first = 0, end; first < count; first = end) {
            end = first + 1;
            while (end < count && selected[end] == selected[end - 1] + 1) {
                end++;
            }
            gathered.appendRange(input, selected[first], selected[end - 1] + 1);
        }
        return gathered;
    }
}
