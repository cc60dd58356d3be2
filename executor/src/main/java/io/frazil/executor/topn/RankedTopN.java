package io.frazil.executor.topn;

import io.frazil.core.batch.Batch;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Selector;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.executor.window.Windows;
import java.util.List;

/** A view's top-N with ranks: the rows up to the last rank, numbered by a window, less those up to the offset. */
final class RankedTopN implements Operator {
    private final Operator top;
    private final Operator window;

    private RankedTopN(Operator top, Operator window) {
        this.top = top;
        this.window = window;
    }

    static OperatorFactory compile(TopN node, ExpressionCompiler compiler) {
        OperatorFactory numbering = Windows.compile(
                new Window(node.input(), node.partition(), node.order(), List.of(rankCall(node.ranking()))), compiler);
        Expression beyondOffset = new Expression.Compare(
                Comparison.GREATER,
                new Expression.Input(node.input().types().size(), SqlType.INT8),
                new Expression.Literal(Datum.ofWord(SqlType.INT8, node.offset())));
        Compiled<Selector> condition = compiler.condition(beyondOffset);
        return context -> {
            Selector selector = condition.open(context.environment());
            Operator window = numbering.create(context.withOutput(rows -> selector.filter(rows, context.output())));
            return new RankedTopN(new OrderedTopN(node, 0, context.withOutput(rows -> window.accept(0, rows))), window);
        };
    }

    private static WindowCall rankCall(TopN.Ranking ranking) {
        String function = switch (ranking) {
            case ROW_NUMBER -> "row_number()";
            case RANK -> "rank()";
            case DENSE_RANK -> "dense_rank()";
        };
        WindowCall.Frame frame =
                new WindowCall.Frame(WindowCall.Unit.RANGE, new WindowCall.Unbounded(), new WindowCall.CurrentRow());
        return new WindowCall(function, List.of(), AggregateCall.NO_FILTER, frame, SqlType.INT8);
    }

    @Override
    public void accept(int input, Batch changes) {
        top.accept(input, changes);
    }

    @Override
    public void endEpoch() {
        top.endEpoch();
        window.endEpoch();
    }
}
