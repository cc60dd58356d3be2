package io.frazil.planner.explain;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Expand;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.History;
import io.frazil.core.plan.Hop;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Join.Kind;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SortKey;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Window;
import io.frazil.core.plan.WindowCall;
import io.frazil.sql.algebra.node.Nodes;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Relation;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names the columns of operators. A computed column is named by its expression, or by a short form if that is long. */
final class ColumnNames {
    private static final List<String> BOUNDS = List.of("window_start", "window_end");

    private static final int MAX_LENGTH = 60;

    private final LongFunction<Relation> relations;
    private final ExpressionText expressions;
    private final IdentityHashMap<PlanNode, List<String>> known = new IdentityHashMap<>();

    ColumnNames(LongFunction<Relation> relations, ZoneId zone) {
        this.relations = relations;
        this.expressions = new ExpressionText(zone);
    }

    List<String> of(PlanNode node) {
        List<String> names = known.get(node);
        if (names == null) {
            names = derive(node.unwrapped()).stream().map(ColumnNames::shorten).toList();
            known.put(node, names);
        }
        return names;
    }

    /** The columns of both inputs of a join. A right column whose name is taken gets a prime. */
    List<String> joined(Join join) {
        List<String> names = new ArrayList<>(of(join.left()));
        for (String name : of(join.right())) {
            String distinct = name;
            while (of(join.left()).contains(distinct)) {
                distinct += "'";
            }
            names.add(distinct);
        }
        return names;
    }

    String list(PlanNode node, List<Integer> columns) {
        return columns.stream().map(of(node)::get).collect(Collectors.joining(", "));
    }

    String order(PlanNode node, List<SortKey> order) {
        return order.stream()
                .map(key -> of(node).get(key.column()) + key.modifiers())
                .collect(Collectors.joining(", "));
    }

    String text(Expression expression, List<String> columns) {
        return expressions.of(expression, columns);
    }

    List<String> texts(List<? extends Expression> list, List<String> columns) {
        return list.stream().map(expression -> text(expression, columns)).toList();
    }

    String call(AggregateCall call, PlanNode input) {
        String order = call.order().isEmpty() ? "" : " ORDER BY " + order(input, call.order());
        String arguments = call.arguments().isEmpty() ? "*" : list(input, call.arguments());
        return ExpressionText.nameOf(call.function()) + "(" + (call.distinct() ? "DISTINCT " : "") + arguments + order
                + ")" + filter(call.filter(), input);
    }

    String call(WindowCall call, PlanNode input) {
        return ExpressionText.nameOf(call.function()) + "(" + list(input, call.arguments()) + ")"
                + filter(call.filter(), input);
    }

    private String filter(int column, PlanNode input) {
        return column == AggregateCall.NO_FILTER ? "" : " FILTER (" + of(input).get(column) + ")";
    }

    private List<String> derive(PlanNode node) {
        if (node instanceof Scan scan) {
            History history = scan.history();
            if (history != null && history.subject() != History.Subject.ROWS) {
                return scan.columns().stream()
                        .map(i -> history.subject().columns().get(i).name())
                        .toList();
            }
            List<ColumnDefinition> columns = relations.apply(scan.relation()).columns();
            return scan.columns().stream().map(i -> columns.get(i).name()).toList();
        }
        if (node.inputs().isEmpty()) {
            return IntStream.rangeClosed(1, node.types().size())
                    .mapToObj(i -> "column" + i)
                    .toList();
        }
        PlanNode input = node.inputs().get(0);
        if (node instanceof Project project) {
            return texts(project.expressions(), of(input));
        }
        if (node instanceof Aggregate aggregate) {
            return Nodes.concat(
                    aggregate.keys().stream().map(of(input)::get).toList(),
                    aggregate.calls().stream().map(call -> call(call, input)).toList());
        }
        if (node instanceof Panes panes) {
            return Nodes.concat(
                    Nodes.concat(panes.keys().stream().map(of(input)::get).toList(), BOUNDS),
                    panes.calls().stream().map(call -> call(call, input)).toList());
        }
        if (node instanceof Join join && join.kind().givesRight()) {
            return joined(join);
        }
        return Nodes.concat(of(input), appended(node, input));
    }

    private List<String> appended(PlanNode node, PlanNode input) {
        if (node instanceof Window window) {
            return window.calls().stream().map(call -> call(call, input)).toList();
        }
        if (node instanceof Sessions sessions && sessions.summary() != null) {
            return Nodes.concat(
                    BOUNDS,
                    sessions.summary().stream().map(call -> call(call, input)).toList());
        }
        if (node instanceof Hop || node instanceof Sessions) {
            return BOUNDS;
        }
        if (node instanceof Expand expand) {
            return Nodes.concat(
                    texts(expand.calls(), of(input)), expand.ordinality() ? List.of("ordinality") : List.of());
        }
        if (node instanceof Join join && join.kind() == Kind.MARK) {
            long earlier = of(input).stream()
                    .filter(name -> name.matches("matched\\d+"))
                    .count();
            return List.of("matched" + (earlier + 1));
        }
        return node instanceof TopN top && top.withRank() ? List.of("rank") : List.of();
    }

    private static String shorten(String name) {
        return name.codePointCount(0, name.length()) <= MAX_LENGTH
                ? name
                : name.substring(0, name.offsetByCodePoints(0, MAX_LENGTH)) + "…";
    }
}
