package io.frazil.sql.algebra.node;

import com.google.common.collect.ImmutableSet;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.SortKey;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.OpaqueType;
import io.frazil.sql.algebra.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** Makes operators over positions. It stands in for Calcite's RelBuilder, which simplifies by Calcite's rules. */
public final class Nodes {
    private Nodes() {}

    public static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    public static RexNode column(RelNode node, int index) {
        return RexInputRef.of(index, node.getRowType());
    }

    public static List<RexNode> columns(RelNode node) {
        List<RexNode> columns = new ArrayList<>(width(node));
        for (RelDataTypeField field : node.getRowType().getFieldList()) {
            columns.add(new RexInputRef(field.getIndex(), field.getType()));
        }
        return columns;
    }

    public static List<RexNode> columns(RelNode node, List<Integer> indexes) {
        return indexes.stream().map(index -> column(node, index)).toList();
    }

    public static List<SqlType> types(RelNode node) {
        return Scalars.typesOf(columns(node));
    }

    /** A projection, or the input itself if it would change nothing. */
    public static RelNode project(RelNode input, List<RexNode> expressions) {
        if (expressions.size() == width(input) && expressions.equals(columns(input))) {
            return input;
        }
        return new LogicalProject(
                input.getCluster(),
                input.getCluster().traitSet(),
                List.of(),
                input,
                expressions,
                OpaqueType.row(Scalars.typesOf(expressions)),
                Set.of());
    }

    /** The input's columns, then {@code expressions}. */
    public static RelNode extend(RelNode input, List<RexNode> expressions) {
        return project(input, concat(columns(input), expressions));
    }

    /** The first {@code count} columns. */
    public static RelNode narrow(RelNode input, int count) {
        return project(input, columns(input).subList(0, count));
    }

    public static RelNode filter(RelNode input, RexNode condition) {
        if (condition.equals(Scalars.TRUE)) {
            return input;
        }
        return new LogicalFilter(
                input.getCluster(), input.getCluster().traitSet(), input, condition, ImmutableSet.of());
    }

    public static RelNode filter(RelNode input, List<RexNode> conjuncts) {
        return filter(input, Scalars.and(conjuncts));
    }

    /** UNION ALL of inputs with the same types. */
    public static RelNode union(List<RelNode> inputs) {
        List<RelNode> flat = new ArrayList<>();
        inputs.forEach(input -> flat.addAll(input instanceof LogicalUnion ? input.getInputs() : List.of(input)));
        return flat.size() == 1 ? flat.get(0) : LogicalUnion.create(flat, true);
    }

    public static RelNode distinct(RelNode input) {
        if (width(input) > 0) {
            // A chain of UNIONs needs to remove duplicates only once.
            RelNode rows = input instanceof LogicalUnion
                    ? union(input.getInputs().stream()
                            .map(Nodes::withoutDistinct)
                            .toList())
                    : input;
            return new AggregateNode(rows, range(0, width(input)), List.of());
        }
        // An aggregate without keys would give a row even for no input.
        return narrow(distinct(project(input, List.of(Scalars.TRUE))), 0);
    }

    private static RelNode withoutDistinct(RelNode node) {
        return node instanceof AggregateNode aggregate
                        && aggregate.calls().isEmpty()
                        && aggregate.keys().equals(range(0, width(aggregate.getInput())))
                ? aggregate.getInput()
                : node;
    }

    /** The same operator over other inputs of the same types. */
    public static RelNode withInputs(RelNode node, List<RelNode> inputs) {
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    public static List<Integer> range(int from, int to) {
        return Util.range(from, to);
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    static List<Integer> move(List<Integer> columns, IntUnaryOperator target) {
        return columns.stream().map(target::applyAsInt).toList();
    }

    /** The columns whose new places {@code move} asks for. */
    static ImmutableBitSet visited(Consumer<IntUnaryOperator> move) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        move.accept(column -> {
            columns.set(column);
            return column;
        });
        return columns.build();
    }

    static int moveFilter(int filter, IntUnaryOperator target) {
        return filter == AggregateCall.NO_FILTER ? filter : target.applyAsInt(filter);
    }

    /** The same order, of columns that have moved. */
    public static List<SortKey> moveOrder(List<SortKey> order, IntUnaryOperator target) {
        return order.stream()
                .map(key -> new SortKey(target.applyAsInt(key.column()), key.descending(), key.nullsFirst()))
                .toList();
    }
}
