package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/** INTERSECT or EXCEPT, which keep duplicates if {@code all}. */
public record SetOperation(Kind kind, boolean all, PlanNode left, PlanNode right) implements PlanNode {
    /** Which rows of the left input remain. */
    public enum Kind {
        INTERSECT,
        EXCEPT
    }

    @Override
    public List<SqlType> types() {
        return left.types();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(left, right);
    }
}
