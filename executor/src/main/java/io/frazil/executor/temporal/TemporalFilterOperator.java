package io.frazil.executor.temporal;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.executor.expression.Compiled;
import io.frazil.executor.expression.ExpressionCompiler;
import io.frazil.executor.expression.Scalar;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.OperatorFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A chain of filters, one for each column that has bounds. Only the first can have append-only input. */
public final class TemporalFilterOperator implements Operator {
    private final List<ColumnFilter> chain = new ArrayList<>();

    private TemporalFilterOperator(
            TemporalFilter node, SortedMap<Integer, List<Compiled<Edge>>> edgesByColumn, OperatorContext context) {
        edgesByColumn.forEach((column, compiled) -> {
            int next = chain.size() + 1;
            BatchConsumer output = next == edgesByColumn.size()
                    ? context.output()
                    : changes -> chain.get(next).accept(0, changes);
            List<Edge> edges = compiled.stream()
                    .map(edge -> edge.open(context.environment()))
                    .toList();
            boolean appendOnly = node.appendOnly() && chain.isEmpty();
            chain.add(new ColumnFilter(node.types(), column, edges, appendOnly, context.withOutput(output)));
        });
    }

    public static OperatorFactory compile(TemporalFilter node, ExpressionCompiler compiler) {
        SortedMap<Integer, List<Compiled<Edge>>> edgesByColumn = new TreeMap<>();
        for (TemporalFilter.Bound bound : node.bounds()) {
            Compiled<Scalar> limit = compiler.scalar(bound.limit());
            edgesByColumn
                    .computeIfAbsent(bound.column(), column -> new ArrayList<>())
                    .add(environment -> new Edge(bound, limit.open(environment), environment));
        }
        return context -> new TemporalFilterOperator(node, edgesByColumn, context);
    }

    @Override
    public void accept(int input, Batch changes) {
        chain.get(0).accept(input, changes);
    }

    @Override
    public void endEpoch() {
        chain.forEach(ColumnFilter::endEpoch);
    }

    @Override
    public long nextDueTime() {
        return chain.stream().mapToLong(ColumnFilter::nextDueTime).min().orElse(NEVER);
    }
}
