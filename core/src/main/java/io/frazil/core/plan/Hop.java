package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Each input row once for each window that holds its time, followed by the window's start and its exclusive end. TUMBLE
 * is the case of {@code slide == size}. A row whose time is null or infinite is given once, with that as both bounds.
 *
 * @param slide the distance between the starts of windows, in microseconds like {@code size}
 * @param offset the start of one window, from 0 up to {@code slide}
 */
public record Hop(PlanNode input, int column, long slide, long size, long offset) implements PlanNode {
    @Override
    public List<SqlType> types() {
        return withBounds(input, column);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    static List<SqlType> withBounds(PlanNode input, int column) {
        List<SqlType> types = new ArrayList<>(input.types());
        types.addAll(Collections.nCopies(2, types.get(column).withoutModifiers()));
        return types;
    }
}
