package io.frazil.planner;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;

/** Refuses plans so large or deep that planning or building them would exhaust the server. */
final class PlanLimits {
    private static final int MAX_OPERATORS = 50_000;
    private static final int MAX_DEPTH = 500;

    /** The operators of a tree, counting a shared one for each use, and its depth. */
    private record Size(long operators, int depth) {}

    private PlanLimits() {}

    static RelNode check(RelNode root) {
        measure(root, 0, new IdentityHashMap<>());
        return root;
    }

    static SqlException tooComplex() {
        return new SqlException(SqlState.STATEMENT_TOO_COMPLEX, "query is too complex to plan")
                .withDetail("A plan may have %d operators, nested %d deep.".formatted(MAX_OPERATORS, MAX_DEPTH))
                .withHint("Store a part of it in a materialized view.");
    }

    private static Size measure(RelNode node, int level, IdentityHashMap<RelNode, Size> known) {
        Size size = known.get(node);
        if (size == null && level < MAX_DEPTH) {
            size = new Size(1, 1);
            for (RelNode input : node.getInputs()) {
                Size below = measure(input, level + 1, known);
                size = new Size(size.operators() + below.operators(), Math.max(size.depth(), below.depth() + 1));
            }
            known.put(node, size);
        }
        if (size == null || size.operators() > MAX_OPERATORS || level + size.depth() > MAX_DEPTH) {
            throw tooComplex();
        }
        return size;
    }
}
