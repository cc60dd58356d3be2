package io.frazil.executor.window;

import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.functions.FunctionKind;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Retraction;
import io.frazil.functions.SqlFunction;
import java.util.List;
import java.util.function.BiFunction;

/** Chooses the sweep for each call of a window. The choice decides the layout of a view's state, so it cannot change. */
public final class Windows {
    /** Makes a call's sweep for one operator. */
    interface SweepFactory extends BiFunction<Partition, Slot, Sweep> {}

    private Windows() {}

    public static OperatorFactory compile(Window node, ExpressionCompiler compiler) {
        List<SweepFactory> sweeps =
                node.calls().stream().map(call -> sweep(node, call, compiler)).toList();
        return context -> context.isAdHoc()
                ? new QueryWindow(new Partition(node, sweeps, context))
                : new ViewWindow(new Partition(node, sweeps, context));
    }

    private static SweepFactory sweep(Window node, WindowCall call, ExpressionCompiler compiler) {
        SqlFunction function = compiler.functions().function(call.function());
        Frame frame = Frame.compile(node, call.frame(), compiler);
        if (function.kind() != FunctionKind.WINDOW) {
            return aggregate(call, frame, function.retraction(), compiler.functions());
        }
        return switch (function.windowFunction()) {
            case ROW_NUMBER, RANK, DENSE_RANK ->
                (partition, slot) -> new Numbering(function.windowFunction(), partition, slot);
            case PERCENT_RANK, CUME_DIST ->
                (partition, slot) -> new RelativeRank(function.windowFunction(), partition, slot);
            case NTILE -> (partition, slot) -> new Buckets(call, partition, slot);
            case LAG -> (partition, slot) -> new Neighbor(call, -1, partition, slot);
            case LEAD -> (partition, slot) -> new Neighbor(call, 1, partition, slot);
            case NTH_VALUE -> (partition, slot) -> new NthValue(call, frame, partition, slot);
        };
    }

    private static SweepFactory aggregate(
            WindowCall call, Frame frame, Retraction retraction, FunctionRegistry functions) {
        boolean filtered = call.filter() != AggregateCall.NO_FILTER;
        if (retraction == Retraction.FIRST && !filtered) {
            return (partition, slot) -> new NthValue(call, frame, partition, slot);
        }
        if (retraction == Retraction.LAST && !filtered) {
            return (partition, slot) -> new LastValue(call, frame, partition, slot);
        }
        return (partition, slot) -> {
            Aggregator aggregator = new Aggregator(call, functions, partition);
            if (frame.startsAtFirstRow()) {
                return frame.endsAtLastRow()
                        ? new PartitionAggregate(aggregator, partition, slot)
                        : new RunningAggregate(aggregator, frame, partition, slot);
            }
            return new SlidingAggregate(aggregator, frame, partition, slot);
        };
    }
}
