package io.frazil.sql.algebra.node;

import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;

/** The rows that meet some bounds at the current time, as {@link io.frazil.core.plan.TemporalFilter} describes. */
public final class TemporalNode extends PassingNode {
    /** {@code column comparison limit}, where the limit rises with the time. */
    public record Bound(int column, Comparison comparison, RexNode limit) {}

    private final List<Bound> bounds;

    public TemporalNode(RelNode input, List<Bound> bounds) {
        super(input);
        this.bounds = List.copyOf(bounds);
    }

    public List<Bound> bounds() {
        return bounds;
    }

    @Override
    public List<SqlType> addedTypes() {
        return List.of();
    }

    @Override
    public boolean separates(int column) {
        return true;
    }

    @Override
    public TemporalNode over(RelNode newInput, IntUnaryOperator target) {
        return new TemporalNode(
                newInput,
                bounds.stream()
                        .map(bound -> new Bound(target.applyAsInt(bound.column()), bound.comparison(), bound.limit()))
                        .toList());
    }

    @Override
    public PassingNode separatelyFor(List<Integer> columns) {
        return this;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("bounds", bounds);
    }
}
