package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * One row for each group: its keys, then its aggregates. Without calls it is DISTINCT. Without keys it gives one row even
 * if there is no input.
 *
 * @param appendOnly whether the input never loses a row
 */
public record Aggregate(PlanNode input, List<Integer> keys, List<AggregateCall> calls, boolean appendOnly)
        implements PlanNode {
    @Override
    public List<SqlType> types() {
        List<SqlType> inputTypes = input.types();
        List<SqlType> types = new ArrayList<>();
        keys.forEach(key -> types.add(inputTypes.get(key)));
        calls.forEach(call -> types.add(call.type()));
        return types;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
