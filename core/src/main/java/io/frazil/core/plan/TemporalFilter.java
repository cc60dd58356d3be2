package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * The rows that meet every bound at the epoch's time. Rows enter and leave as time passes, with no input.
 *
 * @param appendOnly whether the input never loses a row
 */
public record TemporalFilter(PlanNode input, List<Bound> bounds, boolean appendOnly) implements PlanNode {
    /**
     * {@code column comparison limit}, where the comparison is an inequality and both sides are words of the same type.
     *
     * @param limit an expression of {@link Expression.Now} alone that rises with it. It may step back, as month
     *     arithmetic and clock changes make it, but never to below what it was two days before
     */
    public record Bound(int column, Comparison comparison, Expression limit) {}

    @Override
    public List<SqlType> types() {
        return input.types();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
