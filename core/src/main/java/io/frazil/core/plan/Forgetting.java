package io.frazil.core.plan;

import java.util.List;

/**
 * An operator that forgets each key for which no change has come for {@code idleMicros} of the epochs' time. Forgetting
 * retracts nothing, and the retraction of a forgotten row is ignored.
 *
 * @param sides one for each input, or only for the left one of a {@link Lookup}
 */
public record Forgetting(PlanNode operator, long idleMicros, List<Side> sides) implements PlanNode.Wrapper {
    /** The columns by which the operator groups an input, and whether that input never loses a row. */
    public record Side(List<Integer> keys, boolean appendOnly) {}
}
