package io.frazil.core.plan;

import java.util.List;

/**
 * A view's join of kind {@link Join.Kind#LOOKUP} or {@link Join.Kind#LEFT_LOOKUP}, with what its operator must know of
 * the left input.
 *
 * @param appendOnly whether the left input never loses a row, so that what each row gave need not be kept
 * @param order the left columns by which that is otherwise sorted
 */
public record Lookup(Join join, boolean appendOnly, List<Integer> order) implements PlanNode.Wrapper {
    @Override
    public PlanNode operator() {
        return join;
    }
}
