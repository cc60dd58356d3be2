package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.value.Datum;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads a relation, a batch at each step. */
final class ScanStage implements Stage {
    private final KeySelector selector;
    private final IntFunction<List<Datum>> joined;
    private final Scope scope;
    private final BatchConsumer output;
    private @Nullable BatchCursor cursor;

    private ScanStage(KeySelector selector, IntFunction<List<Datum>> joined, Scope scope, BatchConsumer output) {
        this.selector = selector;
        this.joined = joined;
        this.scope = scope;
        this.output = output;
        scope.onClose(this::closeCursor);
    }

    static Stage.Factory of(KeySelector selector) {
        return joined(selector, column -> List.of());
    }

    /** Takes the values of each column of the other input of a join. */
    static Stage.Factory joined(KeySelector selector, IntFunction<List<Datum>> values) {
        return (scope, output) -> new ScanStage(selector, values, scope, output);
    }

    @Override
    public boolean step() {
        if (cursor == null) {
            cursor = selector.open(scope.resources(), scope.environment(), joined);
        }
        Batch batch = cursor.next();
        if (batch == null) {
            closeCursor();
            return false;
        }
        output.accept(batch);
        return true;
    }

    private void closeCursor() {
        BatchCursor open = cursor;
        cursor = null;
        if (open != null) {
            open.close();
        }
    }
}
