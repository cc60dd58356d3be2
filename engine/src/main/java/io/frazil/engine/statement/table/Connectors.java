package io.frazil.engine.statement.table;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.RowRules;
import io.frazil.engine.session.Execution;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps the connector of a source or table in step with its columns and constraints. */
final class Connectors {
    private Connectors() {}

    /** The relation with a connector, if it has one, that fills its present columns and applies its present rules. */
    static CatalogEntry following(CatalogEntry before, CatalogEntry entry, Execution execution) {
        Body.Source source = entry.body().connector().orElse(null);
        if (source == null) {
            return entry;
        }
        Body.Source altered = source.withColumns(columns(before.layout(), entry, source));
        altered.definition().valueFormat().check(altered.definition().valueFields());
        return entry.withConnector(
                altered.withExpressions(generated(entry.layout(), execution), rules(entry.layout(), execution)));
    }

    /** What a column reads. Processing time is the record's timestamp, which is the same for every view and on replay. */
    static SourceColumn declared(ColumnDefinition column) {
        if (Binder.isProcessingTime(column)) {
            if (!column.type().equals(SqlType.TIMESTAMPTZ)) {
                throw new SqlException(
                        SqlState.DATATYPE_MISMATCH, "a source's proctime() column must be of type timestamptz");
            }
            return SourceColumn.included("timestamp", null, null, column.name());
        }
        return column.hidden() || column.generated() != null
                ? SourceColumn.computed(column.name(), column.type())
                : SourceColumn.declared(column.name(), column.type(), false);
    }

    /** A column goes on reading the field that it was named for. A dropped one gives it up, so that a new one can read it. */
    private static List<SourceColumn> columns(Layout before, CatalogEntry entry, Body.Source source) {
        List<SourceColumn> columns = new ArrayList<>(source.definition().columns());
        for (int index = 0; index < entry.layout().columns().size(); index++) {
            ColumnDefinition column = entry.layout().columns().get(index);
            if (index == columns.size()) {
                columns.add(added(declared(column), columns, entry));
                continue;
            }
            SourceColumn old = columns.get(index);
            if (old.part() == SourceColumn.Part.FIELD) {
                columns.set(index, SourceColumn.declared(column.isDropped() ? "" : old.name(), column.type(), false));
            } else if (old.part() == SourceColumn.Part.COMPUTED
                    || (column.isDropped() && before.columns().get(index).generated() != null)) {
                columns.set(index, SourceColumn.computed(old.name(), column.type()));
            } else if (!old.type().equals(column.type())) {
                throw SqlException.unsupported("changing the type of a column that INCLUDE or proctime() fills");
            }
        }
        return columns;
    }

    private static SourceColumn added(SourceColumn column, List<SourceColumn> others, CatalogEntry entry) {
        if (others.stream()
                .anyMatch(read ->
                        read.part() == SourceColumn.Part.FIELD && read.name().equals(column.name()))) {
            throw new SqlException(
                    SqlState.DUPLICATE_COLUMN,
                    "field \"" + column.name() + "\" is already read by a renamed column of " + entry.describe());
        }
        return column;
    }

    static Body.@Nullable Generated generated(Layout layout, Execution execution) {
        Map<Integer, Expression> expressions = new TreeMap<>();
        for (int index : layout.visible()) {
            ColumnDefinition column = layout.columns().get(index);
            if (column.generated() != null && !Binder.isProcessingTime(column)) {
                expressions.put(index, plan(column.generated(), column.type(), layout, execution));
            }
        }
        return expressions.isEmpty() ? null : new Body.Generated(expressions, -1);
    }

    static RowRules rules(Layout layout, Execution execution) {
        Map<Integer, Expression> defaults = new TreeMap<>();
        for (int index : layout.visible()) {
            ColumnDefinition column = layout.columns().get(index);
            if (column.sequence() != null) {
                throw SqlException.unsupported("a serial or identity column in a table with a connector");
            } else if (column.defaultValue() != null) {
                defaults.put(index, plan(column.defaultValue(), column.type(), layout, execution));
            }
        }
        List<RowRules.Check> checks = layout.checks().stream()
                .map(check ->
                        new RowRules.Check(check.name(), plan(check.condition(), SqlType.BOOLEAN, layout, execution)))
                .toList();
        return new RowRules(checks, defaults, execution.session().settings().zone());
    }

    /** An expression over a row is planned as one more generated column. Recovery computes it again, so it must be repeatable. */
    private static Expression plan(String text, SqlType type, Layout layout, Execution execution) {
        String unqualified = ColumnChange.renaming(Map.of()).apply(text);
        Layout extended = layout.withAddedColumn(new ColumnDefinition("", type, false, true, null, unqualified));
        Expression planned = execution
                .services()
                .planner()
                .generated(extended, layout.columns().size(), execution.names());
        for (Expression part : planned.parts()) {
            if (part instanceof Expression.Call call
                    && !execution
                            .services()
                            .functions()
                            .function(call.function())
                            .volatility()
                            .isRepeatable()) {
                throw SqlException.unsupported(
                                "a volatile function in a default or check of a relation with a connector")
                        .withDetail("The expression is " + text + ".");
            }
        }
        return planned;
    }
}
