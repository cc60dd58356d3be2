package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/** Each input row followed by one column for each call. Rows that tie in the order are ordered by their bytes. */
public record Window(PlanNode input, List<Integer> partition, List<SortKey> order, List<WindowCall> calls)
        implements PlanNode {
    @Override
    public List<SqlType> types() {
        List<SqlType> types = new ArrayList<>(input.types());
        calls.forEach(call -> types.add(call.type()));
        return types;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
