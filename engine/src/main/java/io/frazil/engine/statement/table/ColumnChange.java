package io.frazil.engine.statement.table;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.SortKey;
import io.frazil.core.type.SqlType;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Removal;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.sql.binder.NumberedColumns;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.parser.StoredText;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Name;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * RENAME and DROP COLUMN, changes of a default or NOT NULL, and what all changes to columns share. A column keeps its index for ever, and a dropped one
 * is only hidden, so neither stored rows nor stored plans have to change.
 */
public final class ColumnChange {
    private final CatalogEntry entry;
    private final Execution execution;

    public ColumnChange(CatalogEntry entry, Execution execution) {
        this.entry = entry;
        this.execution = execution;
    }

    /** Rewrites an expression over a relation's columns, some of which have new names. */
    public static UnaryOperator<String> renaming(Map<String, String> newNames) {
        return text -> StoredText.respellColumns(text, name -> SqlText.identifier(newNames.getOrDefault(name, name)));
    }

    public void rename(Alteration.RenameColumn change) {
        if (entry.kind() == Relation.Kind.SINK) {
            throw SqlException.unsupported("renaming a column of a sink");
        }
        int index = indexOf(change.column());
        String name = change.name().text();
        if (entry.layout().indexOf(name).isPresent()) {
            throw alreadyExists(name);
        }
        Layout layout = entry.layout()
                .withColumn(index, entry.layout().columns().get(index).withName(name))
                .mapExpressions(renaming(Map.of(change.column().text(), name)));
        commit(entry.withLayout(layout));
    }

    public void drop(Alteration.DropColumn change) {
        String name = change.column().text();
        if (change.ifExists() && entry.layout().indexOf(name).isEmpty()) {
            execution.session().notice(Notice.of(describe(name) + " does not exist, skipping"));
            return;
        }
        int index = indexOf(change.column());
        if (entry.layout().key().contains(index)) {
            throw SqlException.unsupported("dropping a column of the primary key");
        }
        if (entry.layout().visible().size() == 1) {
            throw SqlException.unsupported("dropping the only column of " + entry.describe());
        }
        Set<Integer> dropped = new TreeSet<>(generatedFrom(name));
        String what = "column " + name + " of " + entry.describe();
        if (!dropped.isEmpty() && !change.cascade()) {
            throw Removal.stillNeeded(
                    what,
                    false,
                    dropped.stream()
                            .map(column -> "column " + nameOf(column) + " of " + entry.describe())
                            .toList());
        }
        dropped.add(index);
        if (!Collections.disjoint(dropped, entry.body().watermarked())) {
            throw Removal.stillNeeded(what, false, List.of("the watermark of " + entry.describe()))
                    .withHint(null);
        }
        Removal.remove(
                what,
                Set.of(),
                new ColumnReaders(entry, dropped, execution)::withTheirDependants,
                change.cascade(),
                execution);

        Layout layout = entry.layout();
        for (int column : dropped) {
            String gone = nameOf(column);
            layout = layout.withColumn(column, layout.columns().get(column).dropped())
                    .withChecks(layout.checks().stream()
                            .filter(check ->
                                    !StoredText.columns(check.condition()).contains(gone))
                            .toList());
        }
        commit(entry.withLayout(layout));
    }

    public void setDefault(Alteration.ChangeDefault change) {
        Constraints.requireTable(entry);
        int index = indexOf(change.column());
        refuseIfIdentity(index);
        ColumnDefinition column = entry.layout()
                .columns()
                .get(index)
                .withSequence(null)
                .withDefault(change.value() == null ? null : change.value().text());
        CatalogEntry altered = entry.withLayout(entry.layout().withColumn(index, column));
        SqlText.bindTable(altered, List.of(), execution);
        commit(altered);
    }

    public void addIdentity(Alteration.AddIdentity change) {
        Constraints.requireTable(entry);
        int index = indexOf(change.column());
        ColumnDefinition column = entry.layout().columns().get(index);
        ColumnDefinition numbered = NumberedColumns.identity(column, change.identity(), entry.name());
        if (!column.notNull()) {
            throw notReady(column, "must be declared NOT NULL before identity can be added");
        }
        if (column.isIdentity()) {
            throw notReady(column, "is already an identity column");
        }
        if (column.hasDefault() || column.generated() != null) {
            throw notReady(column, "already has a default value");
        }
        long number = execution.services().loop().identifiers().newRelation();
        commit(entry.withLayout(entry.layout()
                .withColumn(
                        index,
                        numbered.withSequence(
                                requireNonNull(numbered.sequence()).restarted(number)))));
    }

    private SqlException notReady(ColumnDefinition column, String reason) {
        return new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, describe(column.name()) + " " + reason);
    }

    void restartSequences() {
        Layout layout = entry.layout();
        for (int index : layout.numbered()) {
            ColumnDefinition column = layout.columns().get(index);
            long number = execution.services().loop().identifiers().newRelation();
            layout = layout.withColumn(
                    index, column.withSequence(requireNonNull(column.sequence()).restarted(number)));
        }
        if (!layout.equals(entry.layout())) {
            commit(entry.withLayout(layout));
        }
    }

    private void refuseIfIdentity(int index) {
        if (entry.layout().columns().get(index).isIdentity()) {
            throw new SqlException(SqlState.SYNTAX_ERROR, describe(nameOf(index)) + " is an identity column");
        }
    }

    public void setNotNull(Name name, boolean notNull) {
        int index = indexOf(name);
        ColumnDefinition column = entry.layout().columns().get(index);
        if (column.notNull() == notNull) {
            return;
        }
        if (notNull && entry.kind() == Relation.Kind.SOURCE) {
            Constraints.noticeOfLaterRecords(entry, execution);
        } else if (notNull) {
            new TableRewrite(entry, execution)
                    .compute(
                            entry,
                            SqlType.BOOLEAN,
                            "true",
                            (before, after) -> refuseNulls(column, before.column(index)));
        } else {
            refuseIfIdentity(index);
            refuseIfNullsAreExcluded(index);
        }
        commit(entry.withLayout(entry.layout().withColumn(index, column.withNotNull(notNull))));
    }

    void refuseNulls(ColumnDefinition column, io.frazil.core.batch.Column values) {
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                throw new SqlException(SqlState.NOT_NULL_VIOLATION, describe(column.name()) + " contains null values");
            }
        }
    }

    /** A stored plan may have been simplified on the promise of NOT NULL, even so far that it no longer reads the column. */
    private void refuseIfNullsAreExcluded(int column) {
        boolean inKey = entry.layout().key().contains(column)
                || execution.catalog().uniqueIndexesOf(entry.id()).stream()
                        .map(index -> (Body.Index) index.body())
                        .anyMatch(index -> index.uniqueness() == Body.Uniqueness.PRIMARY_KEY
                                && index.order().contains(SortKey.ascending(column)));
        if (inKey) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION, "column \"" + nameOf(column) + "\" is in a primary key");
        }
        if (entry.body().connector().isPresent()) {
            return;
        }
        execution.edit(catalog -> {
            for (CatalogEntry reader : catalog.all()) {
                if (reader.kind() != Relation.Kind.INDEX && reader.inputs().contains(entry.id())) {
                    throw SqlException.unsupported(
                            "dropping NOT NULL from a table that " + reader.describe() + " reads");
                }
            }
            return catalog;
        });
    }

    /** The generated columns that are computed from a column. */
    List<Integer> generatedFrom(String name) {
        return entry.layout().visible().stream()
                .filter(column -> {
                    String generated = entry.layout().columns().get(column).generated();
                    return generated != null && StoredText.columns(generated).contains(name);
                })
                .toList();
    }

    int indexOf(Name column) {
        return entry.layout()
                .indexOf(column.text())
                .orElseThrow(
                        () -> new SqlException(SqlState.UNDEFINED_COLUMN, describe(column.text()) + " does not exist"));
    }

    SqlException alreadyExists(String name) {
        return new SqlException(SqlState.DUPLICATE_COLUMN, describe(name) + " already exists");
    }

    String describe(String column) {
        return "column \"" + column + "\" of relation \"" + entry.name() + "\"";
    }

    private String nameOf(int column) {
        return entry.layout().columns().get(column).name();
    }

    /** Gives the relation the layout and body of {@code changed}, unless another transaction changes them first. */
    void commit(CatalogEntry changed) {
        commit(changed, false);
    }

    /** As {@link #commit(CatalogEntry)}, for a new column that the transaction may go on to fill in every row. */
    void commit(CatalogEntry changed, boolean rewritesRows) {
        CatalogEntry altered = Connectors.following(entry, changed, execution);
        SinkEvolution sinks = new SinkEvolution(entry, altered, rewritesRows);
        sinks.warn(execution.catalog(), execution.session()::notice);
        execution.edit(catalog -> {
            CatalogEntry current = catalog.get(entry.id());
            if (!current.layout().equals(entry.layout()) || !current.body().equals(entry.body())) {
                throw CatalogState.alteredConcurrently(entry);
            }
            CatalogEntry result = current.withLayout(altered.layout()).withBody(altered.body());
            return sinks.apply(
                    catalog.with(result.body() instanceof Body.Root ? result.withStatementOutdated() : result));
        });
        execution.transaction().followColumns(altered);
    }
}
