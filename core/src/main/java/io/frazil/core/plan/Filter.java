package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/** The rows for which {@code condition} is true. */
public record Filter(PlanNode input, Expression condition) implements PlanNode {
    @Override
    public List<SqlType> types() {
        return input.types();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public List<Expression> expressions() {
        return List.of(condition);
    }
}
