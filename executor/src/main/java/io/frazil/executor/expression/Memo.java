package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.value.Cell;
import io.frazil.executor.expression.Node.Dependence;
import org.jspecify.annotations.Nullable;

/** Evaluates a piece when it is first reached, and again only when what it depends on has changed. */
final class Memo extends Evaluator {
    private final Evaluator source;
    private final Dependence dependence;
    private final Scope scope;
    private @Nullable Cell value;
    private long valueVersion;
    private int valueRow;

    Memo(Evaluator source, Dependence dependence, Scope scope) {
        this.source = source;
        this.dependence = dependence;
        this.scope = scope;
    }

    @Override
    public Cell evaluate(Batch input, int row) {
        boolean byRow = dependence == Dependence.ROW;
        long version = 0;
        if (dependence != Dependence.NOTHING) {
            version = byRow ? scope.pass() : scope.environment().now();
        }
        if (value == null || version != valueVersion || (byRow && row != valueRow)) {
            // A failure may spoil the cell of the earlier value.
            value = null;
            value = source.evaluate(input, row);
            valueVersion = version;
            valueRow = row;
        }
        return value;
    }
}
