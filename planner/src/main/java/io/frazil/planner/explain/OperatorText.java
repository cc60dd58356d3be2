package io.frazil.planner.explain;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.History;
import io.frazil.core.plan.Hold;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Join.Kind;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Recursion;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Seek;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.Sort;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Values;
import io.frazil.core.plan.Window;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.sql.catalog.Relation;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what an operator does, in one line. */
final class OperatorText {
    private final ColumnNames names;
    private final LongFunction<Relation> relations;

    OperatorText(ColumnNames names, LongFunction<Relation> relations) {
        this.names = names;
        this.relations = relations;
    }

    String of(PlanNode node) {
        if (node instanceof PlanNode.Wrapper) {
            return of(node.unwrapped());
        }
        return switch (node.inputs().size()) {
            case 0 -> leaf(node);
            case 1 -> unary(node, node.inputs().get(0));
            default -> combining(node);
        };
    }

    private static String history(Scan scan) {
        History history = scan.history();
        return history == null ? "" : history.subject().suffix() + (history.version() == null ? "" : " at a snapshot");
    }

    private String leaf(PlanNode node) {
        if (node instanceof Scan scan) {
            Seek seek = scan.seek();
            return "Scan " + relations.apply(scan.relation()).name() + history(scan)
                    + (seek == null || seek.index() == scan.relation()
                            ? ""
                            : " using index " + relations.apply(seek.index()).name())
                    + part(": ", String.join(", ", names.of(scan)))
                    + (seek == null ? "" : new SeekText(names).of(seek));
        }
        if (node instanceof Values values) {
            return values.rows().size() == 1
                    ? "Values (" + String.join(", ", names.texts(values.rows().get(0), List.of())) + ")"
                    : "Values: " + values.rows().size() + " rows";
        }
        return "Work table";
    }

    private String unary(PlanNode node, PlanNode input) {
        List<String> columns = names.of(input);
        if (node instanceof Project project) {
            return "Project" + part(": ", String.join(", ", names.texts(project.expressions(), columns)));
        }
        if (node instanceof Filter filter) {
            return "Filter: " + names.text(filter.condition(), columns);
        }
        if (node instanceof TemporalFilter temporal) {
            return temporal.bounds().stream()
                    .map(bound -> comparison(
                            columns.get(bound.column()), bound.comparison(), names.text(bound.limit(), List.of())))
                    .collect(Collectors.joining(" AND ", "Temporal filter: ", ""));
        }
        if (node instanceof Expand expand) {
            return (expand.outer() ? "Outer expand: " : "Expand: ")
                    + String.join(", ", names.texts(expand.calls(), columns));
        }
        if (node instanceof Aggregate aggregate) {
            String calls = commas(aggregate.calls().stream().map(call -> names.call(call, input)));
            return (calls.isEmpty() ? "Distinct" : "Aggregate: " + calls)
                    + part(" by ", names.list(input, aggregate.keys()));
        }
        if (node instanceof Window window) {
            return "Window: " + commas(window.calls().stream().map(call -> names.call(call, input)))
                    + arrangement(input, window.partition(), window.order());
        }
        if (node instanceof Hold hold) {
            return "Emit on window close: " + columns.get(hold.column());
        }
        if (node instanceof Hop hop) {
            return (hop.slide() == hop.size() ? "Tumble: " : "Hop by " + duration(hop.slide()) + ": ")
                    + duration(hop.size()) + " of " + columns.get(hop.column())
                    + (hop.offset() == 0 ? "" : "; offset " + duration(hop.offset()));
        }
        if (node instanceof Panes panes) {
            return unary(panes.windows(), input)
                    + arrangement(input, panes.keys(), List.of())
                    + part("; aggregate ", commas(panes.calls().stream().map(call -> names.call(call, input))))
                    + "; on window close";
        }
        if (node instanceof Sessions sessions) {
            return "Session: gap " + duration(sessions.gap()) + " in " + columns.get(sessions.column())
                    + arrangement(input, sessions.keys(), List.of())
                    + part(
                            "; aggregate ",
                            commas(Objects.requireNonNullElse(sessions.summary(), List.<AggregateCall>of()).stream()
                                    .map(call -> names.call(call, input))));
        }
        if (node instanceof TopN top) {
            return "Top-N: " + top.ranking().name().toLowerCase(Locale.ROOT)
                    + (top.offset() > 0 ? " > " + top.offset() : "")
                    + (top.offset() > 0 && top.limit() != TopN.NO_LIMIT ? " and" : "")
                    + (top.limit() == TopN.NO_LIMIT ? "" : " <= " + (top.offset() + top.limit()))
                    + arrangement(input, top.partition(), top.order());
        }
        Sort sort = (Sort) node;
        return (sort.order().isEmpty() ? "Take" : "Sort by " + names.order(input, sort.order()))
                + count("; offset ", sort.offset())
                + count("; limit ", sort.limit())
                + (sort.withTies() ? " with ties" : "")
                + (sort.presorted() > 0
                        ? "; presorted by " + names.order(input, sort.order().subList(0, sort.presorted()))
                        : "");
    }

    private String combining(PlanNode node) {
        if (node instanceof Join join) {
            return join(join);
        }
        if (node instanceof SetOperation operation) {
            return title(operation.kind()) + (operation.all() ? " all" : "");
        }
        if (node instanceof Recursion recursion) {
            return recursion.all() ? "Recursive union all" : "Recursive union";
        }
        return "Union all";
    }

    private String join(Join join) {
        List<String> columns = names.joined(join);
        int leftWidth = join.left().types().size();
        Function<Join.Condition, String> text = condition -> comparison(
                columns.get(condition.left()), condition.comparison(), columns.get(leftWidth + condition.right()));
        String conditions = part(" on ", join.keys().stream().map(text).collect(Collectors.joining(" AND ")))
                + (join.range() == null ? "" : "; range " + text.apply(join.range()))
                + (join.residual() == null ? "" : "; then " + names.text(join.residual(), columns));
        return conditions.isEmpty() && join.kind() == Kind.INNER
                ? "Cross join"
                : title(join.kind()) + " join" + conditions;
    }

    private String arrangement(PlanNode input, List<Integer> partition, List<SortKey> order) {
        return part(" for each ", names.list(input, partition)) + part(" in order of ", names.order(input, order));
    }

    private String count(String label, @Nullable Expression count) {
        return count == null ? "" : label + names.text(count, List.of());
    }

    private static String comparison(String left, Comparison comparison, String right) {
        return left + " " + comparison.symbol() + " " + right;
    }

    static String duration(long micros) {
        Bytes interval = new Bytes();
        new Interval()
                .set(0, micros / Timestamps.MICROS_PER_DAY, micros % Timestamps.MICROS_PER_DAY)
                .write(interval);
        return TextForm.show(Datum.ofBytes(SqlType.INTERVAL, interval), ZoneOffset.UTC);
    }

    private static String title(Enum<?> kind) {
        return kind.name().charAt(0)
                + kind.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String commas(Stream<String> items) {
        return items.collect(Collectors.joining(", "));
    }

    /** The label and the text, or nothing if there is no text. */
    static String part(String label, String text) {
        return text.isEmpty() ? "" : label + text;
    }
}
