package io.frazil.sql.algebra.node;

import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** Set-returning calls whose operands are input columns, as {@link io.frazil.core.plan.Expand} describes. */
public final class ExpandNode extends PassingNode {
    private final List<Expression.Call> calls;
    private final boolean ordinality;
    private final boolean outer;

    public ExpandNode(RelNode input, List<Expression.Call> calls, boolean ordinality, boolean outer) {
        super(input);
        this.calls = List.copyOf(calls);
        this.ordinality = ordinality;
        this.outer = outer;
    }

    public List<Expression.Call> calls() {
        return calls;
    }

    public boolean ordinality() {
        return ordinality;
    }

    public boolean outer() {
        return outer;
    }

    @Override
    public List<SqlType> addedTypes() {
        return Nodes.concat(
                calls.stream().map(Expression.Call::type).toList(), ordinality ? List.of(SqlType.INT8) : List.of());
    }

    @Override
    public boolean separates(int column) {
        return true;
    }

    @Override
    public ExpandNode over(RelNode newInput, IntUnaryOperator target) {
        List<Expression.Call> moved = calls.stream()
                .map(call -> new Expression.Call(
                        call.function(),
                        call.operands().stream()
                                .map(operand -> move(operand, target))
                                .toList(),
                        call.type()))
                .toList();
        return new ExpandNode(newInput, moved, ordinality, outer);
    }

    static Expression move(Expression column, IntUnaryOperator target) {
        return new Expression.Input(target.applyAsInt(((Expression.Input) column).index()), column.type());
    }

    @Override
    public PassingNode separatelyFor(List<Integer> columns) {
        return this;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("calls", calls)
                .item("ordinality", ordinality)
                .item("outer", outer);
    }
}
