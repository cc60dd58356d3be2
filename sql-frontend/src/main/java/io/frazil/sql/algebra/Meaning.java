package io.frazil.sql.algebra;

import io.frazil.core.value.Datum;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What a call means when its operator is not one of Calcite's. */
public sealed interface Meaning {
    /** The meaning of {@code node}, or null if it is not such a call. */
    static @Nullable Meaning of(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof OpaqueOperator operator
                ? operator.meaning()
                : null;
    }

    /** A value. */
    record Constant(Datum value) implements Meaning {}

    /** The time of the transaction or epoch. */
    record Now() implements Meaning {}

    /** A function, operator or cast of the registry. */
    record Function(String id) implements Meaning {}

    /**
     * A query inside an expression.
     *
     * @param outer the only outer references in {@code body}. The call's operands give their values
     */
    record Subquery(Use use, RelNode body, List<RexNode> outer) implements Meaning {}

    /** What an expression asks of a subquery. */
    enum Use {
        /** The value in its only row, or null. */
        SCALAR,
        /** Whether it has a row. */
        EXISTS,
        /** The three-valued OR of its one boolean column. */
        ANY
    }
}
