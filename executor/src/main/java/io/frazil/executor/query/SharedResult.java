package io.frazil.executor.query;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subtree that is run once, only as far as its furthest reader has come, and whose rows are kept for the others. */
final class SharedResult {
    private final Stage.Factory subtree;
    private final Scope scope;
    private final RowSpool rows;
    private @Nullable Stage producer;
    private boolean complete;

    SharedResult(Stage.Factory subtree, Scope scope) {
        this.subtree = subtree;
        this.scope = scope;
        rows = scope.newSpool();
    }

    Stage openReader(Scope readerScope, List<SqlType> types, BatchConsumer output) {
        RowSpool.Reader reader = readerScope.newReader(rows, types);
        return () -> reader.pushNext(output) || produce();
    }

    private boolean produce() {
        if (complete) {
            return false;
        }
        if (producer == null) {
            producer = subtree.open(scope, rows);
        }
        complete = !producer.step();
        return true;
    }
}
