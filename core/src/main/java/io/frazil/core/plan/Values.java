package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/** Rows of expressions without input columns, given once. */
public record Values(List<List<Expression>> rows, List<SqlType> types) implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }

    @Override
    public List<Expression> expressions() {
        return rows.stream().flatMap(List::stream).toList();
    }
}
