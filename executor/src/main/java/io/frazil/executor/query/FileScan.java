package io.frazil.executor.query;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.DivisibleCursor;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.type.SqlType;
import io.frazil.executor.Operators;
import io.frazil.executor.aggregate.AggregateOperator;
import io.frazil.executor.aggregate.PreAggregator;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorFactory;
import io.frazil.functions.FunctionRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled scan of files, with the filters and projections above it and perhaps an aggregate above those. The scan is
 * told what its filter wants, and if it is large, every worker runs all of this on a share of the files. Thread-safe.
 */
final class FileScan {
    private final FunctionRegistry functions;
    private final KeySelector selector;
    private final @Nullable ScanCondition condition;
    private final List<OperatorFactory> fromTop;
    private final List<SqlType> types;
    private final int[] usedPastFilter;
    private final boolean filters;
    private final boolean mayShare;

    private FileScan(List<PlanNode> chain, Scan scan, Operators operators) {
        functions = operators.registry();
        selector = new KeySelector(scan, operators.compiler());
        condition = !chain.isEmpty() && chain.get(chain.size() - 1) instanceof Filter filter
                ? ScanCondition.of(filter.condition(), operators.compiler())
                : null;
        fromTop = chain.stream().map(operators::compile).toList();
        types = (chain.isEmpty() ? scan : chain.get(0)).types();
        usedPastFilter = chain.size() > 1 && chain.get(chain.size() - 2) instanceof Project project
                ? columnsReadBy(project)
                : IntStream.range(0, scan.types().size()).toArray();
        filters = chain.stream().anyMatch(Filter.class::isInstance);
        // Other functions read the session, which serves one thread.
        mayShare = chain.stream()
                .flatMap(node -> node.expressions().stream())
                .flatMap(expression -> expression.parts().stream())
                .allMatch(part -> !(part instanceof Expression.Call call)
                        || functions.function(call.function()).volatility().isRepeatable());
    }

    private static int[] columnsReadBy(Project project) {
        return project.expressions().stream()
                .flatMap(expression -> expression.parts().stream())
                .filter(Expression.Input.class::isInstance)
                .mapToInt(input -> ((Expression.Input) input).index())
                .distinct()
                .toArray();
    }

    /** Gives null if {@code node} is anything else, or if a part of it {@code isShared} with other readers. */
    static Stage.@Nullable Factory compile(PlanNode node, Operators operators, Predicate<PlanNode> isShared) {
        Aggregate aggregate = node instanceof Aggregate found
                ? new Aggregate(found.input(), found.keys(), found.calls(), true)
                : null;
        List<PlanNode> chain = new ArrayList<>();
        PlanNode below = aggregate == null ? node : aggregate.input();
        for (;
                below instanceof Filter || below instanceof Project;
                below = below.inputs().get(0)) {
            chain.add(below);
        }
        if (!(below instanceof Scan scan)
                || scan.history() == null
                || chain.stream().skip(aggregate == null ? 1 : 0).anyMatch(isShared)
                || chain.stream().anyMatch(operators::isVolatile)
                || (aggregate != null && !operators.registry().canPreAggregate(aggregate))) {
            return null;
        }
        FileScan compiled = new FileScan(chain, scan, operators);
        return aggregate == null
                ? (scope, output) -> new FileScanStage(compiled, null, scope, output)
                : compiled.under(aggregate, operators.compile(aggregate));
    }

    /** Opens the scan, which the caller closes. */
    BatchCursor open(Scope scope) {
        BatchCursor cursor = selector.open(scope.resources(), scope.environment(), column -> List.of());
        if (condition != null && cursor instanceof DivisibleCursor files) {
            files.restrict(condition.resolve(scope.environment()));
        }
        return cursor;
    }

    /** The types of the rows that the filters and projections give. */
    List<SqlType> types() {
        return types;
    }

    /** Whether several threads may run it, and would have less to hand over than they read. */
    boolean isWorthSharing(boolean aggregated) {
        return mayShare && (filters || aggregated);
    }

    /** Starts the filters and projections, and gives what takes the scan's batches. */
    BatchConsumer connect(Scope scope, BatchConsumer output) {
        BatchConsumer consumer = output;
        BatchConsumer aboveLowest = output;
        for (OperatorFactory factory : fromTop) {
            aboveLowest = consumer;
            consumer = inputOf(factory.create(scope.contextFor(consumer)));
        }
        Environment environment = scope.environment();
        return condition == null
                ? consumer
                : new ScanFilter(
                        condition.resolve(environment), environment.workspace(), consumer, aboveLowest, usedPastFilter);
    }

    /** The only input of an operator, which must not be given empty batches. */
    static BatchConsumer inputOf(Operator operator) {
        return batch -> {
            if (!batch.isEmpty()) {
                operator.accept(0, batch);
            }
        };
    }

    /** The aggregate takes first the rows that the workers have not summed up, and then the sums. */
    private Stage.Factory under(Aggregate aggregate, OperatorFactory operator) {
        List<SqlType> partialTypes = PreAggregator.partialTypes(aggregate);
        return (scope, output) -> {
            RowSpool partials = scope.newSpool();
            FileScanStage.Summing summing = new FileScanStage.Summing(aggregate, functions, partials);
            List<OperatorStage.Input> inputs = List.of(
                    new OperatorStage.Input(0, (inner, rows) -> new FileScanStage(this, summing, inner, rows)),
                    new OperatorStage.Input(
                            AggregateOperator.PARTIALS, (inner, sums) -> inner.replay(partials, partialTypes, sums)));
            Stage.Factory inPasses = PassesStage.compile(aggregate, operator, inputs);
            return inPasses != null ? inPasses.open(scope, output) : new OperatorStage(operator, inputs, scope, output);
        };
    }
}
