package io.frazil.executor.topn;

import io.frazil.core.plan.TopN;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.OperatorFactory;

/** Chooses the operator for a top-N. The choice decides the layout of a view's state, so it must never change. */
public final class TopNs {
    /** The rank that stands for no limit. */
    static final long ALL = Long.MAX_VALUE;

    private static final int MOST_PACKED_ROWS = 32;

    private TopNs() {}

    public static OperatorFactory compile(TopN node, ExpressionCompiler compiler) {
        OperatorFactory inView = inView(node, compiler);
        return context -> context.isAdHoc() ? new QueryTopN(node, context) : inView.create(context);
    }

    /** The greatest rank that is kept. */
    static long lastRank(TopN node) {
        return node.limit() == TopN.NO_LIMIT || node.limit() > ALL - node.offset() ? ALL : node.offset() + node.limit();
    }

    private static OperatorFactory inView(TopN node, ExpressionCompiler compiler) {
        if (node.limit() == 0) {
            return context -> (input, changes) -> {};
        }
        if (node.appendOnly() && node.ranking() == TopN.Ranking.ROW_NUMBER && lastRank(node) <= MOST_PACKED_ROWS) {
            return context -> new PackedTopN(node, context);
        }
        return node.withRank()
                ? RankedTopN.compile(node, compiler)
                : context -> new OrderedTopN(node, node.offset(), context);
    }
}
