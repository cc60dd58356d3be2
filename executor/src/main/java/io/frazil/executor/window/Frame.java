package io.frazil.executor.window;

import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import java.util.function.Function;

/** A compiled frame: how to make its edges, and what is known of them. */
record Frame(
        Function<Partition, Edge> start,
        Function<Partition, Edge> end,
        boolean startsAtFirstRow,
        boolean startsAtCurrentRow,
        boolean endsAtLastRow) {

    static Frame compile(Window node, WindowCall.Frame frame, ExpressionCompiler compiler) {
        // Without an order all rows are peers, so a RANGE frame is the whole partition.
        boolean whole = frame.unit() == WindowCall.Unit.RANGE && node.order().isEmpty();
        WindowCall.Edge start = whole ? new WindowCall.Unbounded() : frame.start();
        WindowCall.Edge end = whole ? new WindowCall.Unbounded() : frame.end();
        return new Frame(
                edge(node, frame.unit(), start, false, compiler),
                edge(node, frame.unit(), end, true, compiler),
                start instanceof WindowCall.Unbounded,
                start instanceof WindowCall.CurrentRow,
                end instanceof WindowCall.Unbounded);
    }

    private static Function<Partition, Edge> edge(
            Window node, WindowCall.Unit unit, WindowCall.Edge edge, boolean isEnd, ExpressionCompiler compiler) {
        if (edge instanceof WindowCall.Unbounded) {
            return partition -> new OuterEdge(isEnd, partition.newRowCursor());
        }
        if (edge instanceof WindowCall.RowOffset offset) {
            return partition -> new RowEdge(offset.rows(), isEnd, partition);
        }
        if (edge instanceof WindowCall.ValueOffset offset) {
            Compiled<Scalar> compiled = compiler.scalar(offset.boundary());
            return partition -> {
                Scalar boundary = compiled.open(partition.environment());
                return new RangeEdge(
                        new ValueTarget(
                                offset.boundary(), boundary, node.order().get(0), partition),
                        isEnd,
                        partition);
            };
        }
        return unit == WindowCall.Unit.ROWS
                ? partition -> new RowEdge(0, isEnd, partition)
                : partition -> new RangeEdge((row, lean, out) -> RowKey.order(row.key(), out), isEnd, partition);
    }
}
