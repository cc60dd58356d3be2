package io.frazil.sql.binder;

import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionIds;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.parser.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/** Completes the rows that a statement writes: computes their generated columns, and then applies the CHECK constraints. */
final class NewRows {
    private final Binding binding;
    private final TargetTable target;

    NewRows(Binding binding, TargetTable target) {
        this.binding = binding;
        this.target = target;
    }

    static boolean needCompleting(Layout layout) {
        return !layout.checks().isEmpty() || hasGenerated(layout);
    }

    private static boolean hasGenerated(Layout layout) {
        return layout.columns().stream().anyMatch(column -> column.generated() != null);
    }

    /** Computes {@code values}, whose last ones are a row of the table, and completes that row. */
    Relation complete(Relation input, List<RexNode> values) {
        Relation rows = binding.algebra().project(input, values);
        if (hasGenerated(target.layout())) {
            rows = change(rows, this::withGenerated);
        }
        return target.layout().checks().isEmpty() ? rows : change(rows, this::checked);
    }

    private Relation change(Relation rows, UnaryOperator<List<RexNode>> change) {
        int start = rows.columns().size() - target.width();
        List<RexNode> values = new ArrayList<>(rows.columns().subList(0, start));
        values.addAll(change.apply(rows.columns().subList(start, rows.columns().size())));
        return binding.algebra().project(rows, values);
    }

    private List<RexNode> withGenerated(List<RexNode> row) {
        List<RexNode> values = new ArrayList<>(row);
        for (int i = 0; i < row.size(); i++) {
            String expression = target.column(i).generated();
            if (expression != null) {
                values.set(i, target.stored(expression, i, scope(row).in(Clause.GENERATED)));
            }
        }
        return values;
    }

    /** The checks guard the first column, because the planner may move a filter to rows that are never written. */
    private List<RexNode> checked(List<RexNode> row) {
        List<RexNode> checks = new ArrayList<>();
        for (Layout.Check check : target.layout().checks()) {
            RexNode condition =
                    TermBinder.condition(SqlParser.parseExpression(check.condition()), scope(row), Clause.CHECK);
            RexNode table = Scalars.constant(Datum.ofText(target.relation().name()));
            RexNode name = Scalars.constant(Datum.ofText(check.name()));
            checks.add(Scalars.call(FunctionIds.CHECK, List.of(condition, table, name), SqlType.BOOLEAN));
        }
        List<RexNode> values = new ArrayList<>(row);
        values.set(0, Scalars.onlyIf(Scalars.and(checks), row.get(0)));
        return values;
    }

    private Scope scope(List<RexNode> row) {
        return Scope.root(binding).seeing(List.of(StoredRelations.range(target.relation(), row)));
    }
}
