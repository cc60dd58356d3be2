package io.frazil.planner.rewrite;

import io.frazil.core.error.SqlException;
import io.frazil.planner.analysis.Trees;
import io.frazil.sql.algebra.node.RecursionNode;
import io.frazil.sql.algebra.node.SortNode;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A view's rows have no order, so its ORDER BY matters only with a limit, and then becomes a top-N. */
public final class ViewOrdering {
    private ViewOrdering() {}

    public static RelNode apply(RelNode root) {
        return Trees.bottomUp(root, ViewOrdering::rewrite);
    }

    private static RelNode rewrite(RelNode node) {
        if (node instanceof RecursionNode) {
            throw SqlException.unsupported("WITH RECURSIVE in a materialized view or sink");
        }
        if (node instanceof SortNode sort) {
            return sort.cuts() ? sort.asTopN(List.of()) : sort.getInput();
        }
        return node;
    }
}
