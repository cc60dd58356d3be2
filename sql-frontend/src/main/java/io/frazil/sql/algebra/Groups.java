package io.frazil.sql.algebra;

import io.frazil.core.plan.AggregateCall;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.SharedNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Builds GROUP BY. Grouping sets become a union of plain aggregates over one shared input. */
final class Groups {
    private Groups() {}

    static Relation group(Relation input, Grouping grouping) {
        Operands operands = new Operands(input);
        Map<RexNode, Integer> keys = new LinkedHashMap<>();
        grouping.keys().forEach((column, value) -> keys.put(column, operands.position(value)));
        List<AggregateCall> calls = grouping.aggregates().values().stream()
                .map(call -> new AggregateCall(
                        call.function(),
                        operands.positions(call.arguments()),
                        call.distinct(),
                        operands.filter(call.filter()),
                        operands.order(call.order()),
                        call.type()))
                .toList();
        RelNode source = grouping.sets().size() == 1 ? operands.node() : new SharedNode(operands.node());
        List<RelNode> branches = grouping.sets().stream()
                .map(set -> groupBy(source, set, keys, calls, grouping))
                .toList();
        List<RexNode> columns = new ArrayList<>(keys.keySet());
        columns.addAll(grouping.aggregates().keySet());
        columns.addAll(grouping.masks().keySet());
        return operands.result(Nodes.union(branches), columns);
    }

    private static RelNode groupBy(
            RelNode source,
            Set<RexNode> set,
            Map<RexNode, Integer> keys,
            List<AggregateCall> calls,
            Grouping grouping) {
        List<Integer> used = keys.entrySet().stream()
                .filter(key -> set.contains(key.getKey()))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        List<AggregateCall> distinctCalls = calls.stream().distinct().toList();
        RelNode aggregate = new AggregateNode(source, used, distinctCalls);
        List<RexNode> row = new ArrayList<>();
        keys.forEach((column, position) -> row.add(Scalars.relabel(
                set.contains(column)
                        ? Nodes.column(aggregate, used.indexOf(position))
                        : Scalars.nullOf(Scalars.typeOf(column)),
                Scalars.typeOf(column))));
        calls.forEach(call -> row.add(Nodes.column(aggregate, used.size() + distinctCalls.indexOf(call))));
        grouping.masks().values().forEach(arguments -> row.add(mask(arguments, set)));
        return Nodes.project(aggregate, row);
    }

    private static RexNode mask(List<RexNode> arguments, Set<RexNode> set) {
        long bits = 0;
        for (RexNode argument : arguments) {
            bits = bits << 1 | (set.contains(argument) ? 0 : 1);
        }
        return Scalars.constant(Datum.ofWord(SqlType.INT4, bits));
    }
}
