package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.Scan;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a relation, a batch at each step. */
final class ScanStage implements Stage {
    private final Scan scan;
    private final List<Compiled<Scalar>> keyPrefix;
    private final Scope scope;
    private final BatchConsumer output;
    private @Nullable BatchCursor cursor;

    ScanStage(Scan scan, List<Compiled<Scalar>> keyPrefix, Scope scope, BatchConsumer output) {
        this.scan = scan;
        this.keyPrefix = keyPrefix;
        this.scope = scope;
        this.output = output;
        scope.onClose(this::closeCursor);
    }

    @Override
    public boolean step() {
        if (cursor == null) {
            cursor = scope.resources().scans().open(scan, evaluateKeyPrefix());
        }
        Batch batch = cursor.next();
        if (batch == null) {
            closeCursor();
            return false;
        }
        output.accept(batch);
        return true;
    }

    private List<Datum> evaluateKeyPrefix() {
        List<Datum> values = new ArrayList<>(keyPrefix.size());
        for (int i = 0; i < keyPrefix.size(); i++) {
            Cell value = keyPrefix.get(i).open(scope.environment()).evaluate();
            values.add(Datum.of(scan.keyPrefix().get(i).type(), value));
        }
        return values;
    }

    private void closeCursor() {
        BatchCursor open = cursor;
        cursor = null;
        if (open != null) {
            open.close();
        }
    }
}
