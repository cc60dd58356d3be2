package io.frazil.engine.statement.table;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Datum;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.TableElement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * ADD COLUMN. If every existing row gets the same constant, the rows are left as they are stored and read as if they
 * had it. Otherwise, or if an upsert sink must see them change, the transaction rewrites them.
 */
public final class ColumnAddition {
    private final CatalogEntry entry;
    private final Execution execution;
    private final ColumnChange change;

    public ColumnAddition(CatalogEntry entry, Execution execution) {
        this.entry = entry;
        this.execution = execution;
        change = new ColumnChange(entry, execution);
    }

    public void add(Alteration.AddColumn addition) {
        String name = ((TableElement.Column) addition.elements().get(0)).name().text();
        if (entry.layout().indexOf(name).isPresent()) {
            SqlException exists = change.alreadyExists(name);
            if (!addition.ifNotExists()) {
                throw exists;
            }
            execution
                    .session()
                    .notice(new Notice(Notice.Severity.NOTICE, exists.state(), exists.getMessage() + ", skipping"));
        } else if (entry.body() instanceof Body.Source) {
            addToSource(addition.elements());
        } else {
            addToTable((Body.Table) entry.body(), addition.elements());
        }
    }

    private void addToSource(List<TableElement> elements) {
        if (((TableElement.Column) elements.get(0)).generated() != null) {
            throw SqlException.unsupported("adding a generated column to a source");
        }
        Layout bound = execution
                .binder()
                .source(
                        entry.name(),
                        Stream.concat(SqlText.parseElements(entry.layout()).stream(), elements.stream())
                                .toList());
        ColumnDefinition column = bound.columns().get(entry.layout().visible().size());
        change.commit(entry.withLayout(entry.layout().withAddedColumn(column).withChecks(bound.checks())));
    }

    private void addToTable(Body.Table table, List<TableElement> elements) {
        if (elements.stream()
                .anyMatch(element ->
                        element instanceof TableElement.PrimaryKey || element instanceof TableElement.Unique)) {
            throw SqlException.unsupported("adding a column with PRIMARY KEY or UNIQUE")
                    .withHint("Add the column, commit, and then add the constraint.");
        }
        Layout bound = SqlText.bindTable(entry, elements, execution);
        ColumnDefinition column = bound.columns().get(entry.layout().visible().size());
        Optional<Datum> constant = constantOf(column)
                .filter(value -> value.isNull() || !SinkEvolution.hasUpsertFollower(entry, execution.catalog()));
        Datum value = constant.orElse(Datum.ofNull(column.type()));
        CatalogEntry altered = entry.withLayout(
                        entry.layout().withAddedColumn(column).withChecks(bound.checks()))
                .withBody(table.withAdded(value));
        change.commit(altered, constant.isEmpty());

        boolean mayFail = (column.notNull() && value.isNull())
                || bound.checks().size() > entry.layout().checks().size();
        if (constant.isEmpty() || mayFail) {
            TableRewrite rewrite = new TableRewrite(altered, execution);
            rewrite.computeLastColumn(altered, (before, after) -> {
                if (column.notNull()) {
                    change.refuseNulls(column, after.column(after.width() - 1));
                }
                if (constant.isEmpty()) {
                    rewrite.replace(before, after);
                }
            });
        }
    }

    private Optional<Datum> constantOf(ColumnDefinition column) {
        if (column.generated() != null || column.sequence() != null) {
            return Optional.empty();
        }
        String text = column.defaultValue();
        return text == null
                ? Optional.of(Datum.ofNull(column.type()))
                : execution.binder().constantDefault(SqlParser.parseExpression(text), column.type());
    }
}
