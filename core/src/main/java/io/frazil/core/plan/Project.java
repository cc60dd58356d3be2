package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/** One output column for each expression. */
public record Project(PlanNode input, List<Expression> expressions) implements PlanNode {
    @Override
    public List<SqlType> types() {
        return expressions.stream().map(Expression::type).toList();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
