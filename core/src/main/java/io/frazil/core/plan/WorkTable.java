package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/** The rows of the previous round of the enclosing {@link Recursion} with this {@code id}. */
public record WorkTable(int id, List<SqlType> types) implements PlanNode {
    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }
}
