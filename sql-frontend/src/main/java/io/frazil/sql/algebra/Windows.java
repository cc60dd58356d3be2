package io.frazil.sql.algebra;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.algebra.node.WindowNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;

/** Builds window calls, with one operator for all that share a partition and an order. */
final class Windows {
    private record Arrangement(List<RexNode> partition, List<Ordering> order) {}

    private Windows() {}

    static Relation window(Relation input, Map<RexNode, Over> calls) {
        Map<Arrangement, Map<RexNode, Over>> groups = new LinkedHashMap<>();
        calls.forEach((column, call) -> groups.computeIfAbsent(
                        new Arrangement(call.partition(), call.order()), unused -> new LinkedHashMap<>())
                .put(column, call));
        Relation result = input;
        for (Map.Entry<Arrangement, Map<RexNode, Over>> group : groups.entrySet()) {
            result = window(result, group.getKey(), group.getValue());
        }
        List<RexNode> columns = Nodes.concat(input.columns(), List.copyOf(calls.keySet()));
        Operands operands = new Operands(result);
        return operands.result(Nodes.project(result.node(), operands.resolve(columns)), columns);
    }

    private static Relation window(Relation input, Arrangement arrangement, Map<RexNode, Over> calls) {
        Operands operands = new Operands(input);
        List<Integer> partition = operands.positions(arrangement.partition());
        List<SortKey> order = operands.order(arrangement.order());
        List<WindowCall> planned = new ArrayList<>();
        for (Over call : calls.values()) {
            WindowCall.Frame frame =
                    new WindowCall.Frame(call.unit(), edge(call.start(), operands), edge(call.end(), operands));
            planned.add(new WindowCall(
                    call.function(),
                    operands.positions(call.arguments()),
                    operands.filter(call.filter()),
                    frame,
                    call.type()));
        }
        return operands.passing(
                new WindowNode(operands.node(), partition, order, planned), List.copyOf(calls.keySet()));
    }

    private static WindowCall.Edge edge(Over.Edge edge, Operands operands) {
        if (edge instanceof Over.Boundary boundary) {
            RexNode value = boundary.value();
            return new WindowCall.ValueOffset(new Expression.Input(operands.position(value), Scalars.typeOf(value)));
        }
        return ((Over.Fixed) edge).edge();
    }

    /** OFFSET and LIMIT whose counts are known only as the query runs, as a filter on the rows' numbers. */
    static Relation cut(Algebra algebra, Relation input, List<Ordering> order, RexNode offset, RexNode limit) {
        RexNode number = algebra.newColumn(SqlType.INT8);
        Over rowNumber = Over.numbering("row_number()", List.of(), order);
        RexNode skipped = Scalars.coalesce(List.of(offset, Scalars.bigint(0)), SqlType.INT8);
        RexNode place = Scalars.call("-(int8,int8)", List.of(number, skipped), SqlType.INT8);
        RexNode last = Scalars.coalesce(List.of(limit, Scalars.bigint(Long.MAX_VALUE)), SqlType.INT8);
        Relation kept = algebra.filter(
                window(input, Map.of(number, rowNumber)),
                Scalars.and(List.of(
                        Scalars.compare(Comparison.GREATER, number, skipped),
                        Scalars.compare(Comparison.LESS_OR_EQUAL, place, last))));
        return new Relation(algebra.project(kept, input.columns()).node(), input.columns(), kept.outer());
    }
}
