package io.frazil.planner.eventtime;

import io.frazil.core.form.KeyForm;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Sessions;
import io.frazil.core.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Lets SESSION sum up its own sessions where an aggregate has one group for each. Otherwise it would keep every row, and
 * give all of a session's rows anew each time that the session grows.
 */
final class SessionSummaries {
    private SessionSummaries() {}

    /**
     * A node with the aggregate's result, if the input is append-only and has a watermark.
     *
     * @param canMerge whether the calls of an aggregate keep nothing but accumulators that can be merged
     */
    static Optional<PlanNode> of(Aggregate aggregate, Function<PlanNode, Timed> timing, Predicate<Aggregate> canMerge) {
        PlanNode below = aggregate.input();
        IntUnaryOperator origin = column -> column;
        if (below instanceof Project project
                && project.expressions().stream().allMatch(Expression.Input.class::isInstance)) {
            origin = column -> ((Expression.Input) project.expressions().get(column)).index();
            below = project.input();
        }
        if (!(below instanceof Sessions sessions)) {
            return Optional.empty();
        }
        Timed input = timing.apply(sessions.input());
        List<Integer> keys = renumbered(aggregate.keys(), origin);
        List<AggregateCall> calls = moved(aggregate.calls(), origin);
        boolean fits = input.appendOnly()
                && input.column(sessions.column()).watermark() != null
                && namesOneSession(keys, sessions)
                && calls.stream().allMatch(call -> readsOnlyInput(call, sessions))
                && canMerge.test(new Aggregate(sessions.input(), sessions.keys(), calls, true));
        return fits ? Optional.of(summarized(sessions, keys, calls)) : Optional.empty();
    }

    private static List<Integer> renumbered(List<Integer> columns, IntUnaryOperator origin) {
        return columns.stream().map(origin::applyAsInt).toList();
    }

    private static List<AggregateCall> moved(List<AggregateCall> calls, IntUnaryOperator origin) {
        return calls.stream().map(call -> call.moved(origin)).toList();
    }

    /** Whether the keys are the session's own, in types that have one spelling, and one or both of its bounds. */
    private static boolean namesOneSession(List<Integer> keys, Sessions sessions) {
        List<SqlType> types = sessions.input().types();
        return keys.containsAll(sessions.keys())
                && keys.stream().anyMatch(key -> key >= types.size())
                && keys.stream()
                        .allMatch(key -> key >= types.size()
                                || (sessions.keys().contains(key) && KeyForm.isExact(types.get(key))));
    }

    private static boolean readsOnlyInput(AggregateCall call, Sessions sessions) {
        int width = sessions.input().types().size();
        return call.order().isEmpty() && call.arguments().stream().allMatch(column -> column < width);
    }

    private static PlanNode summarized(Sessions sessions, List<Integer> keys, List<AggregateCall> calls) {
        Sessions summary = new Sessions(
                sessions.input(), sessions.column(), sessions.gap(), sessions.keys(), null, List.copyOf(calls));
        List<Expression> columns = Columns.of(summary);
        return new Project(
                summary,
                Stream.concat(keys.stream().map(columns::get), columns.stream().skip(columns.size() - calls.size()))
                        .toList());
    }
}
