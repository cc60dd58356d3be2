package io.frazil.planner.unnest;

import io.frazil.core.plan.AggregateCall;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.functions.Accumulator;
import io.frazil.functions.FunctionRegistry;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.algebra.node.AggregateNode;
import io.frazil.sql.algebra.node.Nodes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Restores the row that an aggregate without keys gives for no input, once it has been given keys and outer-joined. */
final class EmptyGroups {
    private final FunctionRegistry functions;
    private final ZoneId zone;

    EmptyGroups(FunctionRegistry functions, ZoneId zone) {
        this.functions = functions;
        this.zone = zone;
    }

    /** The results of the aggregate's calls, given {@code columns} that are null where the group is missing. */
    List<RexNode> fill(AggregateNode aggregate, List<RexNode> columns) {
        List<RexNode> filled = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            RexNode column = columns.get(filled.size());
            Datum empty = resultOfNothing(call, aggregate.getInput());
            filled.add(
                    empty.isNull() ? column : Scalars.coalesce(List.of(column, Scalars.constant(empty)), call.type()));
        }
        return filled;
    }

    private Datum resultOfNothing(AggregateCall call, RelNode input) {
        List<SqlType> arguments = Scalars.typesOf(Nodes.columns(input, call.arguments()));
        Accumulator accumulator = functions.newAccumulator(call.function(), arguments, call.type(), zone);
        accumulator.ensureCapacity(1);
        Cell result = new Cell();
        accumulator.result(0, result);
        return Datum.of(call.type(), result);
    }
}
