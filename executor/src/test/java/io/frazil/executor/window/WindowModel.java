package io.frazil.executor.window;

import static io.frazil.executor.harness.SmallNumbers.ALL_EQUAL;
import static io.frazil.executor.harness.SmallNumbers.byColumn;
import static java.util.stream.Collectors.joining;

import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.executor.harness.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Computes a window from the definitions of its functions, for one ordering column at most. */
final class WindowModel {
    private final Comparator<Row> order;
    private final List<Row> rows;
    private final int orderColumn;

    private WindowModel(Window node, Comparator<Row> order, List<Row> rows) {
        this.order = order;
        this.rows = rows;
        orderColumn = node.order().isEmpty() ? -1 : node.order().get(0).column();
    }

    /** The result in window order. Rows that tie in that and in {@code ties} keep their order. */
    static List<Row> recompute(Window node, List<Row> input, Comparator<Row> ties) {
        Comparator<Row> partition = node.partition().isEmpty() ? ALL_EQUAL : byColumn(0, false, false);
        Comparator<Row> order = node.order().stream()
                .map(key -> byColumn(key.column(), key.descending(), key.nullsFirst()))
                .reduce(partition, Comparator::thenComparing);
        List<Row> sorted = input.stream().sorted(order.thenComparing(ties)).toList();
        List<Row> result = new ArrayList<>();
        while (result.size() < sorted.size()) {
            Row first = sorted.get(result.size());
            List<Row> rows = sorted.stream()
                    .filter(row -> partition.compare(row, first) == 0)
                    .toList();
            WindowModel model = new WindowModel(node, order, rows);
            for (int i = 0; i < rows.size(); i++) {
                int current = i;
                result.add(rows.get(i)
                        .concat(Row.of(node.calls().stream()
                                .map(call -> model.value(call, current))
                                .toArray())));
            }
        }
        return result;
    }

    private Object value(WindowCall call, int current) {
        Row row = rows.get(current);
        List<Row> before =
                rows.stream().filter(other -> order.compare(other, row) < 0).toList();
        long throughPeers =
                rows.stream().filter(other -> order.compare(other, row) <= 0).count();
        return switch (call.function().substring(0, call.function().indexOf('('))) {
            case "row_number" -> current + 1;
            case "rank" -> before.size() + 1;
            case "dense_rank" ->
                before.stream().map(other -> other.get(orderColumn)).distinct().count() + 1;
            case "percent_rank" -> fraction(before.size(), Math.max(1, rows.size() - 1));
            case "cume_dist" -> fraction(throughPeers, rows.size());
            case "ntile" -> bucket(current, rows.get(0).getLong(call.arguments().get(0)));
            case "lag" -> neighbor(call.arguments(), current, -1);
            case "lead" -> neighbor(call.arguments(), current, 1);
            default -> overFrame(call, current);
        };
    }

    private static String fraction(long part, long whole) {
        return String.valueOf((double) part / whole).replaceFirst("\\.0$", "");
    }

    private Object bucket(int current, long buckets) {
        return IntStream.range(0, rows.size())
                .mapToLong(dealt -> dealt % buckets + 1)
                .sorted()
                .toArray()[current];
    }

    private Object neighbor(List<Integer> arguments, int current, int direction) {
        Long offset = arguments.size() < 2 ? Long.valueOf(1) : rows.get(current).getLong(arguments.get(1));
        if (offset == null) {
            return null;
        }
        long target = current + direction * offset;
        if (target >= 0 && target < rows.size()) {
            return rows.get((int) target).get(arguments.get(0));
        }
        return arguments.size() < 3 ? null : rows.get(current).get(arguments.get(2));
    }

    private Object overFrame(WindowCall call, int current) {
        WindowCall.Frame frame = call.frame();
        List<String> all = IntStream.range(0, rows.size())
                .filter(other -> side(frame, frame.start(), current, other) >= 0)
                .filter(other -> side(frame, frame.end(), current, other) <= 0)
                .mapToObj(rows::get)
                .filter(row -> call.filter() == AggregateCall.NO_FILTER || "t".equals(row.get(call.filter())))
                .map(row -> call.arguments().isEmpty()
                        ? ""
                        : row.get(call.arguments().get(0)))
                .toList();
        List<String> present = all.stream().filter(Objects::nonNull).toList();
        return switch (call.function().substring(0, call.function().indexOf('('))) {
            case "count" -> present.size();
            case "sum" -> present.stream().map(Long::valueOf).reduce(Long::sum).orElse(null);
            case "min" -> present.stream().map(Long::valueOf).min(Long::compare).orElse(null);
            case "max" -> present.stream().map(Long::valueOf).max(Long::compare).orElse(null);
            case "string_agg" -> present.isEmpty() ? null : present.stream().collect(joining(","));
            case "first_value" -> nth(all, 1L);
            case "last_value" -> nth(all, (long) all.size());
            default -> nth(all, rows.get(current).getLong(call.arguments().get(1)));
        };
    }

    private static String nth(List<String> values, Long number) {
        return number == null || number < 1 || number > values.size() ? null : values.get((int) (number - 1));
    }

    /** Whether another row is before an edge of the current row's frame, on it, or after it. */
    private int side(WindowCall.Frame frame, WindowCall.Edge edge, int current, int other) {
        if (edge instanceof WindowCall.Unbounded) {
            return 0;
        }
        if (frame.unit() == WindowCall.Unit.ROWS) {
            return Long.compare(other - current, edge instanceof WindowCall.RowOffset offset ? offset.rows() : 0);
        }
        Row row = rows.get(current);
        if (edge instanceof WindowCall.ValueOffset offset && row.get(orderColumn) != null) {
            Expression.Literal added =
                    (Expression.Literal) offset.boundary().operands().get(1);
            List<String> moved = new ArrayList<>(row.values());
            moved.set(
                    orderColumn,
                    String.valueOf(
                            row.getLong(orderColumn) + added.value().toCell().getLong()));
            row = new Row(moved);
        }
        return order.compare(rows.get(other), row);
    }
}
