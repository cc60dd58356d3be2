package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * HOP and the aggregate of each of its windows in one. When a window closes, each group in it gives its only row: the
 * keys, the window's start and end, and the results of the calls.
 *
 * @param windows over an append-only input, which the keys and calls refer to
 * @param keys columns whose values have one spelling
 * @param calls calls whose accumulators merge
 * @param watermark that of the windows' start: a window is closed once it starts below it
 */
public record Panes(Hop windows, List<Integer> keys, List<AggregateCall> calls, Watermark watermark)
        implements PlanNode {
    @Override
    public List<SqlType> types() {
        List<SqlType> windowed = windows.types();
        List<SqlType> types = new ArrayList<>();
        keys.forEach(key -> types.add(windowed.get(key)));
        types.addAll(Collections.nCopies(2, windowed.get(windowed.size() - 1)));
        calls.forEach(call -> types.add(call.type()));
        return types;
    }

    @Override
    public List<PlanNode> inputs() {
        return windows.inputs();
    }
}
