package io.frazil.planner.eventtime;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Watermark;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.node.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The operators that work on groups of rows. A group whose key holds a time is closed when the watermark passes it. */
final class GroupTiming {
    private GroupTiming() {}

    static Timed aggregate(Aggregate node, Timed input) {
        Optional<Integer> time = input.timeAmong(node.keys());
        List<Integer> keys = timeFirst(node.keys(), time);
        boolean appendOnly = node.appendOnly() || input.appendOnly();
        PlanNode result = closed(new Aggregate(input.node(), keys, node.calls(), appendOnly), input, time);
        if (!keys.equals(node.keys())) {
            List<SqlType> types = node.types();
            List<Expression> restored = IntStream.range(0, types.size())
                    .<Expression>mapToObj(i -> new Expression.Input(
                            i < keys.size() ? keys.indexOf(node.keys().get(i)) : i, types.get(i)))
                    .toList();
            result = new Project(result, restored);
        }
        return Timed.padded(
                result,
                node.keys().stream().map(input::column).toList(),
                appendOnly && node.calls().isEmpty());
    }

    static Timed topN(TopN node, Timed input) {
        Optional<Integer> time = input.timeAmong(node.partition());
        TopN top = new TopN(
                input.node(),
                timeFirst(node.partition(), time),
                node.order(),
                node.ranking(),
                node.offset(),
                node.limit(),
                node.withRank(),
                node.appendOnly());
        // In ascending order, a change can move only the rows after it.
        Optional<Integer> leading = time.or(() -> leadingTime(node.order(), input));
        return Timed.padded(closed(top, input, time), within(input, leading), false);
    }

    static Timed window(Window node, Timed input) {
        Optional<Integer> time = input.timeAmong(node.partition());
        Window window = new Window(input.node(), timeFirst(node.partition(), time), node.order(), node.calls());
        Optional<Integer> order = leadingTime(node.order(), input);
        if (time.isPresent() || order.isEmpty()) {
            return Timed.padded(closed(window, input, time), within(input, time), false);
        }
        int column = order.get();
        Closing.Gate gate = input.gate(0, column);
        Reach reach = Reach.of(node, input);
        if (reach.ahead() == Reach.ENDLESS) {
            return Timed.padded(window, input.unbounded(), false);
        }
        Watermark changing = Timing.shift(gate.watermark(), -reach.ahead());
        PlanNode result = window;
        if (reach.behind() != Reach.ENDLESS && !node.order().get(0).nullsFirst()) {
            Closing.Release release = new Closing.Release(
                    Closing.Part.LEFT_ROWS,
                    input.node().types().get(column),
                    Timing.shift(changing, -reach.behind()),
                    reach.rowsBehind() + reach.rowsAhead());
            result = new Closing(window, List.of(gate), List.of(release));
        }
        // The row before a change can be of any age.
        return Timed.padded(
                result, reach.rowsAhead() > 0 ? input.unbounded() : input.boundedBy(column, changing), false);
    }

    /**
     * For a window that looks some rows ahead: the rows that have so many after them, each followed by the time of the last of those. That column has a watermark, though the row's own time has none.
     */
    static Optional<Timed> withLastTimeSeen(Window node, Timed input) {
        Optional<Integer> order = leadingTime(node.order(), input);
        Reach reach = order.isEmpty() ? null : Reach.of(node, input);
        if (reach == null || reach.ahead() != 0) {
            return Optional.empty();
        }
        int time = order.get();
        SqlType type = input.node().types().get(time);
        WindowCall.Edge furthest = new WindowCall.RowOffset(reach.rowsAhead());
        WindowCall lastTime = new WindowCall(
                "last_value(anyelement)",
                List.of(time),
                AggregateCall.NO_FILTER,
                new WindowCall.Frame(WindowCall.Unit.ROWS, furthest, furthest),
                type);
        Timed wider = window(
                new Window(node.input(), node.partition(), node.order(), Nodes.concat(node.calls(), List.of(lastTime))),
                input);
        int added = node.types().size();
        // A row without a time of its own goes on too, to be set aside.
        Expression complete = new Expression.Or(List.of(
                new Expression.Not(new Expression.IsNull(new Expression.Input(added, type))),
                new Expression.IsNull(new Expression.Input(time, type))));
        return Optional.of(new Timed(
                new Filter(wider.node(), complete),
                Nodes.concat(
                        wider.columns().subList(0, added),
                        List.of(Timing.of(input.column(time).watermark()))),
                false));
    }

    private static Optional<Integer> leadingTime(List<SortKey> order, Timed input) {
        return order.isEmpty() || order.get(0).descending()
                ? Optional.empty()
                : input.timeAmong(List.of(order.get(0).column()));
    }

    private static List<Timing> within(Timed input, Optional<Integer> time) {
        return time.map(column -> input.boundedBy(column, input.column(column).watermark()))
                .orElseGet(input::unbounded);
    }

    /** State is freed by what its keys begin with. */
    private static List<Integer> timeFirst(List<Integer> keys, Optional<Integer> time) {
        List<Integer> ordered = new ArrayList<>(keys);
        time.ifPresent(column -> ordered.add(0, ordered.remove(ordered.indexOf(column))));
        return List.copyOf(ordered);
    }

    private static PlanNode closed(PlanNode operator, Timed input, Optional<Integer> time) {
        if (time.isEmpty()) {
            return operator;
        }
        Closing.Gate gate = input.gate(0, time.get());
        SqlType type = input.node().types().get(time.get());
        return new Closing(
                operator, List.of(gate), List.of(new Closing.Release(Closing.Part.GROUPS, type, gate.watermark(), 0)));
    }
}
