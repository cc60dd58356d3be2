package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * WITH RECURSIVE: the rows of {@code seed}, then those of {@code step} over the previous round's rows, until a round
 * gives none.
 *
 * @param id what the {@link WorkTable} inside {@code step} calls this recursion
 * @param all false to drop rows that have been given before
 */
public record Recursion(int id, PlanNode seed, PlanNode step, boolean all) implements PlanNode {
    @Override
    public List<SqlType> types() {
        return seed.types();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(seed, step);
    }
}
