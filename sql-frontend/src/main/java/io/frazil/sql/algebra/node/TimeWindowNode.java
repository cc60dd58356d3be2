package io.frazil.sql.algebra.node;

import io.frazil.core.type.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** TUMBLE, HOP or SESSION, as {@link io.frazil.core.plan.Hop} and {@link io.frazil.core.plan.Sessions} describe. */
public final class TimeWindowNode extends PassingNode {
    /** How time is cut into windows. All lengths are in microseconds. */
    public sealed interface Shape {}

    /** Windows of one size at regular distances. */
    public record Regular(long slide, long size, long offset) implements Shape {}

    /** Windows that end at a pause. */
    public record Gapped(long gap) implements Shape {}

    private final int column;
    private final List<Integer> keys;
    private final Shape shape;

    public TimeWindowNode(RelNode input, int column, List<Integer> keys, Shape shape) {
        super(input);
        this.column = column;
        this.keys = keys.stream().distinct().toList();
        this.shape = shape;
    }

    public int column() {
        return column;
    }

    public List<Integer> keys() {
        return keys;
    }

    public Shape shape() {
        return shape;
    }

    /** Whether a row can be in several windows. */
    public boolean overlaps() {
        return shape instanceof Regular regular && regular.size() > regular.slide();
    }

    @Override
    public List<SqlType> addedTypes() {
        return Collections.nCopies(2, Nodes.types(input).get(column).withoutModifiers());
    }

    @Override
    public boolean separates(int candidate) {
        return shape instanceof Regular || keys.contains(candidate);
    }

    @Override
    public TimeWindowNode over(RelNode newInput, IntUnaryOperator target) {
        return new TimeWindowNode(newInput, target.applyAsInt(column), Nodes.move(keys, target), shape);
    }

    @Override
    public PassingNode separatelyFor(List<Integer> columns) {
        return shape instanceof Regular ? this : new TimeWindowNode(input, column, Nodes.concat(columns, keys), shape);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("column", column)
                .item("keys", keys)
                .item("shape", shape);
    }
}
