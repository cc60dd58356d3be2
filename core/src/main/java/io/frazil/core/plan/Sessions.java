package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each input row followed by the start and the exclusive end of its session: the longest run of rows with its keys in
 * which each is less than {@code gap} microseconds after the one before. A session ends a gap after its last row. A row
 * whose time is null or infinite has that as both bounds.
 *
 * @param watermark that of {@code column}, if it closes sessions
 */
public record Sessions(
        PlanNode input,
        int column,
        long gap,
        List<Integer> keys,
        @Nullable Watermark watermark) implements PlanNode {
    @Override
    public List<SqlType> types() {
        return Hop.withBounds(input, column);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
