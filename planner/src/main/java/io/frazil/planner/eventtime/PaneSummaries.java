package io.frazil.planner.eventtime;

import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Watermark;
import io.frazil.sql.algebra.node.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Aggregates overlapping windows by {@link Panes}, where nobody can see a window before it closes. Otherwise each row
 * would be added to each of its windows, and each of those would give a new result in every epoch.
 */
final class PaneSummaries {
    private static final int NO_BOUND = -1;

    private PaneSummaries() {}

    /**
     * A node with the aggregate's final rows, if its input is append-only and has a watermark.
     *
     * @param canMerge whether the calls of an aggregate keep nothing but accumulators that can be merged
     */
    static Optional<PlanNode> of(Aggregate aggregate, Function<PlanNode, Timed> timing, Predicate<Aggregate> canMerge) {
        PlanNode below = aggregate.input() instanceof Project project ? project.input() : aggregate.input();
        if (!(below instanceof Hop hop) || hop.slide() >= hop.size()) {
            return Optional.empty();
        }
        int width = hop.input().types().size();
        List<Expression> columns =
                aggregate.input() instanceof Project project ? project.expressions() : Columns.of(hop);
        List<Integer> bounds =
                columns.stream().map(column -> boundIn(column, width)).toList();
        Expression time = Columns.of(hop).get(hop.column());
        List<Expression> unwindowed = Stream.concat(columns.stream(), Stream.of(time))
                .filter(column -> boundIn(column, width) == NO_BOUND)
                .distinct()
                .toList();
        IntUnaryOperator place = column -> unwindowed.indexOf(columns.get(column));
        List<Integer> keys = aggregate.keys().stream()
                .filter(key -> bounds.get(key) == NO_BOUND)
                .toList();
        Timed windowed = timing.apply(hop);
        Watermark watermark = windowed.column(width).watermark();
        boolean fits = windowed.appendOnly()
                && keys.size() < aggregate.keys().size()
                && keys.stream()
                        .allMatch(key -> KeyForm.isExact(columns.get(key).type()))
                && unwindowed.stream().noneMatch(column -> readsFrom(column, width))
                && aggregate.calls().stream()
                        .allMatch(call -> call.order().isEmpty()
                                && call.arguments().stream().allMatch(column -> bounds.get(column) == NO_BOUND))
                && canMerge.test(new Aggregate(aggregate.input(), aggregate.keys(), aggregate.calls(), true));
        if (!fits || watermark == null) {
            return Optional.empty();
        }
        Hop windows = new Hop(
                new Project(hop.input(), unwindowed), unwindowed.indexOf(time), hop.slide(), hop.size(), hop.offset());
        Panes panes = new Panes(
                windows,
                keys.stream().map(place::applyAsInt).toList(),
                aggregate.calls().stream().map(call -> call.moved(place)).toList(),
                watermark);
        List<Integer> places = aggregate.keys().stream()
                .map(key -> bounds.get(key) == NO_BOUND ? keys.indexOf(key) : keys.size() + bounds.get(key))
                .toList();
        List<Expression> results = Columns.of(panes);
        return Optional.of(new Project(
                panes,
                Nodes.concat(
                        places.stream().map(results::get).toList(), results.subList(keys.size() + 2, results.size()))));
    }

    /** 0 for a window's start and 1 for its end, which follow the {@code width} columns of the row. */
    private static int boundIn(Expression column, int width) {
        return column instanceof Expression.Input input && input.index() >= width ? input.index() - width : NO_BOUND;
    }

    private static boolean readsFrom(Expression expression, int first) {
        return expression.parts().stream().anyMatch(part -> boundIn(part, first) != NO_BOUND);
    }
}
