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
 * @param summary if given, each session has one row, which is null but for the keys and ends with the results of these
 *     calls. The input must be append-only and have a watermark, and the calls' accumulators must merge
 */
public record Sessions(
        PlanNode input,
        int column,
        long gap,
        List<Integer> keys,
        @Nullable Watermark watermark,
        @Nullable List<AggregateCall> summary)
        implements PlanNode {
    /** Sessions that give their rows. */
    public Sessions(PlanNode input, int column, long gap, List<Integer> keys, @Nullable Watermark watermark) {
        this(input, column, gap, keys, watermark, null);
    }

    @Override
    public List<SqlType> types() {
        List<SqlType> types = Hop.withBounds(input, column);
        if (summary != null) {
            summary.forEach(call -> types.add(call.type()));
        }
        return types;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
