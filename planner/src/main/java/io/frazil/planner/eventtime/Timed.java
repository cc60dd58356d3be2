package io.frazil.planner.eventtime;

import static java.util.Objects.requireNonNull;

import io.frazil.core.plan.Closing;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Watermark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A node of the new plan, with the timing of each of its columns.
 *
 * @param appendOnly whether it is known never to lose a row
 */
record Timed(PlanNode node, List<Timing> columns, boolean appendOnly) {
    Timing column(int index) {
        return columns.get(index);
    }

    /** Its first column that has a watermark, among these; the bound of a window goes before a plain time. */
    Optional<Integer> timeAmong(List<Integer> candidates) {
        return candidates.stream()
                .filter(index -> column(index).watermark() != null)
                .min(Comparator.comparing(index -> !column(index).isWindowed()));
    }

    /** Its columns after an operator that changes only rows whose {@code column} is at least {@code bound}. */
    List<Timing> boundedBy(int column, @Nullable Watermark bound) {
        return columns.stream()
                .map(each -> each.with(each.given(column(column), bound)))
                .toList();
    }

    /** Its columns after an operator that may change any row. */
    List<Timing> unbounded() {
        return columns.stream().map(each -> each.with(null)).toList();
    }

    /** Sets aside the changes of this input that are below a column's own watermark. */
    Closing.Gate gate(int input, int column) {
        return new Closing.Gate(input, column, requireNonNull(column(column).watermark()));
    }

    /** {@code columns}, and then columns of which nothing is known, up to the width of {@code node}. */
    static Timed padded(PlanNode node, List<Timing> columns, boolean appendOnly) {
        List<Timing> all = new ArrayList<>(columns);
        for (int width = node.types().size(); all.size() < width; ) {
            all.add(Timing.of(null));
        }
        return new Timed(node, all, appendOnly);
    }
}
