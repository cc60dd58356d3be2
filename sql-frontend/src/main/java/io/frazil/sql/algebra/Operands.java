package io.frazil.sql.algebra;

import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.SortKey;
import io.frazil.sql.algebra.node.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Prepares the input of one operator: turns columns into positions, and computes what must be a column. */
final class Operands {
    private final Relation input;
    private final Map<RexNode, RexNode> positions = new HashMap<>();
    private final List<RexNode> columns;
    private final Set<RexNode> outer;

    Operands(Relation input) {
        this.input = input;
        this.columns = new ArrayList<>(input.columns());
        this.outer = new LinkedHashSet<>(input.outer());
        for (int i = 0; i < columns.size(); i++) {
            positions.put(columns.get(i), Scalars.input(i, Scalars.typeOf(columns.get(i))));
        }
    }

    /** The expression over positions. Columns that the input lacks stay, as outer references. */
    RexNode resolve(RexNode expression) {
        return Scalars.rewrite(expression, part -> {
            if (!Scalars.isColumn(part)) {
                return null;
            }
            RexNode position = positions.get(part);
            if (position == null) {
                outer.add(part);
            }
            return position;
        });
    }

    List<RexNode> resolve(List<RexNode> expressions) {
        return expressions.stream().map(this::resolve).toList();
    }

    /** The position at which {@link #node} holds the value of {@code expression}. */
    int position(RexNode expression) {
        int index = columns.indexOf(expression);
        if (index < 0) {
            index = columns.size();
            columns.add(expression);
        }
        return index;
    }

    List<Integer> positions(List<RexNode> expressions) {
        return expressions.stream().map(this::position).toList();
    }

    int filter(@Nullable RexNode condition) {
        return condition == null ? AggregateCall.NO_FILTER : position(condition);
    }

    List<SortKey> order(List<Ordering> order) {
        return order.stream()
                .map(item -> new SortKey(position(item.value()), item.descending(), item.nullsFirst()))
                .toList();
    }

    /** The input, followed by the values whose positions have been asked for so far. */
    RelNode node() {
        return columns.size() == input.columns().size() ? input.node() : Nodes.project(input.node(), resolve(columns));
    }

    Relation result(RelNode node, List<RexNode> resultColumns) {
        return new Relation(node, List.copyOf(resultColumns), outer);
    }

    /** The result of an operator that passes {@link #node} on and appends {@code added}, less the computed values. */
    Relation passing(RelNode node, List<RexNode> added) {
        List<RexNode> all = Nodes.columns(node);
        List<RexNode> kept =
                Nodes.concat(all.subList(0, input.columns().size()), all.subList(columns.size(), all.size()));
        return result(Nodes.project(node, kept), Nodes.concat(input.columns(), added));
    }
}
