package io.frazil.sql.algebra.node;

import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** The rows of each partition whose ranks lie in a range, as {@link TopN} describes. */
public final class TopNNode extends PassingNode {
    /** Which ranks are kept, and whether the rank is appended. */
    public record Cut(TopN.Ranking ranking, long offset, long limit, boolean withRank) {}

    private final List<Integer> partition;
    private final List<SortKey> order;
    private final Cut cut;

    public TopNNode(RelNode input, List<Integer> partition, List<SortKey> order, Cut cut) {
        super(input);
        this.partition = partition.stream().distinct().toList();
        this.order = order;
        this.cut = cut;
    }

    public List<Integer> partition() {
        return partition;
    }

    public List<SortKey> order() {
        return order;
    }

    public Cut cut() {
        return cut;
    }

    @Override
    public List<SqlType> addedTypes() {
        return cut.withRank() ? List.of(SqlType.INT8) : List.of();
    }

    @Override
    public boolean separates(int column) {
        return partition.contains(column);
    }

    @Override
    public TopNNode over(RelNode newInput, IntUnaryOperator target) {
        return new TopNNode(newInput, Nodes.move(partition, target), Nodes.moveOrder(order, target), cut);
    }

    @Override
    public PassingNode separatelyFor(List<Integer> columns) {
        return new TopNNode(input, Nodes.concat(columns, partition), order, cut);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("partition", partition)
                .item("order", order)
                .item("cut", cut);
    }
}
