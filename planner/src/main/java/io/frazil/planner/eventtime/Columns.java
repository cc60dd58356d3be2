package io.frazil.planner.eventtime;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of an operator, as expressions for the operator above it. */
final class Columns {
    private Columns() {}

    static List<Expression> of(PlanNode node) {
        List<SqlType> types = node.types();
        return IntStream.range(0, types.size())
                .<Expression>mapToObj(column -> new Expression.Input(column, types.get(column)))
                .toList();
    }
}
