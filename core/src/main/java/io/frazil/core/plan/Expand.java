package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * Each input row followed by each row of some set-returning calls over it. The calls advance together, and one that
 * ends early gives nulls. A call whose type is a struct gives one struct column.
 *
 * @param ordinality whether a last column numbers the rows made from each input row, from 1
 * @param outer whether an input row for which no call gives a row is kept once, with nulls
 */
public record Expand(PlanNode input, List<Expression.Call> calls, boolean ordinality, boolean outer)
        implements PlanNode {
    @Override
    public List<SqlType> types() {
        List<SqlType> types = new ArrayList<>(input.types());
        calls.forEach(call -> types.add(call.type()));
        if (ordinality) {
            types.add(SqlType.INT8);
        }
        return types;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public List<Expression> expressions() {
        return List.copyOf(calls);
    }
}
