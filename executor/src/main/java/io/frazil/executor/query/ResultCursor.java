package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps a query until it has rows to give. */
final class ResultCursor implements BatchCursor {
    private final Stage.Factory plan;
    private final List<SqlType> types;
    private final Scope scope;
    private final Batch result;
    private @Nullable Stage root;
    private @Nullable Overflow overflow;
    private boolean finished;

    /** The rows that a step gave after {@link #result} was full. */
    private record Overflow(RowSpool rows, RowSpool.Reader reader) {}

    ResultCursor(Stage.Factory plan, List<SqlType> types, Scope scope) {
        this.plan = plan;
        this.types = types;
        this.scope = scope;
        result = scope.environment().workspace().newBatch(types);
    }

    @Override
    public @Nullable Batch next() {
        if (overflow != null && !overflow.rows().isEmpty()) {
            scope.resources().cancellation().run();
            Batch waiting = overflow.reader().next();
            if (waiting != null) {
                return waiting;
            }
            overflow.rows().clear();
            overflow.reader().rewind();
        }
        result.clear();
        while (result.isEmpty() && !finished) {
            scope.resources().cancellation().run();
            if (root == null) {
                root = plan.open(scope, this::collect);
            }
            finished = !root.step();
        }
        return result.isEmpty() ? null : result;
    }

    @Override
    public void close() {
        finished = true;
        overflow = null;
        scope.close();
    }

    private void collect(Batch rows) {
        if (!result.isFull()) {
            for (int row = 0; row < rows.size(); row++) {
                result.appendRow(rows, row, rows.weight(row));
            }
            return;
        }
        scope.resources().cancellation().run();
        if (overflow == null) {
            RowSpool spool = scope.newSpool();
            overflow = new Overflow(spool, scope.newReader(spool, types));
        }
        overflow.rows().accept(rows);
    }
}
