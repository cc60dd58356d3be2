package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.session.Result;
import io.frazil.core.value.Datum;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.DeadLetters;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.IcebergSources;
import io.frazil.engine.statement.relation.Lookup;
import io.frazil.engine.statement.relation.RelationOptions;
import io.frazil.engine.statement.relation.Schemas;
import io.frazil.engine.statement.sink.SinkRollback;
import io.frazil.engine.statement.table.CapturedTables;
import io.frazil.engine.statement.table.ColumnAddition;
import io.frazil.engine.statement.table.ColumnChange;
import io.frazil.engine.statement.table.Constraints;
import io.frazil.engine.statement.table.FreeSequences;
import io.frazil.engine.statement.table.SchemaRefresh;
import io.frazil.engine.statement.table.TypeChange;
import io.frazil.engine.statement.topic.TopicStatements;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.Option;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;

/** ALTER: finds the relation, and hands each change to the class that makes it. */
final class Alterations implements Command {
    private final Definition.Alter statement;
    private final OptionalLong table;

    Alterations(Definition.Alter statement, Preparation preparation) {
        this.statement = statement;
        table = preparation.execution().names().find(statement.name()).stream()
                .filter(entry -> entry.kind() == Relation.Kind.TABLE)
                .mapToLong(CatalogEntry::id)
                .findFirst();
    }

    /** A change that reads every row conflicts with other writers, and is then run again while they wait. */
    @Override
    public OptionalLong writtenTable() {
        return table;
    }

    @Override
    public Result run(Execution execution, List<Datum> parameters) {
        String tag = "ALTER " + statement.kind().keywords();
        execution.transaction().checkWritable(tag);
        if (statement.kind() == ObjectKind.SCHEMA) {
            Schemas.alter(statement, execution);
        } else if (statement.kind() == ObjectKind.TOPIC) {
            TopicStatements.alter(statement, execution);
        } else if (statement.kind() == ObjectKind.TABLE
                && execution
                        .names()
                        .find(statement.name())
                        .filter(DeadLetters.ENTRY::equals)
                        .isPresent()) {
            DeadLetterStatements.alter(statement.alterations(), execution);
        } else {
            find(execution)
                    .ifPresent(entry -> statement.alterations().forEach(alteration -> {
                        // Each change sees the catalog and the rows as the one before left them.
                        execution.releaseMoment();
                        apply(alteration, execution.catalog().get(entry.id()), execution);
                    }));
        }
        return new Result.Done(tag);
    }

    /** As in PostgreSQL, ALTER TABLE can also rename a view or its columns. */
    private Optional<CatalogEntry> find(Execution execution) {
        boolean renames = statement.alterations().stream()
                .allMatch(alteration ->
                        alteration instanceof Alteration.Rename || alteration instanceof Alteration.RenameColumn);
        return execution
                .names()
                .find(statement.name())
                .filter(entry ->
                        renames && statement.kind() == ObjectKind.TABLE && entry.kind() != Relation.Kind.SYSTEM)
                .or(() -> Lookup.find(statement.kind(), statement.name(), statement.ifExists(), execution));
    }

    private static void apply(Alteration alteration, CatalogEntry entry, Execution execution) {
        if (alteration instanceof Alteration.OwnedBy ownedBy) {
            FreeSequences.giveTo(entry, ownedBy, execution);
        } else if (entry.kind() == Relation.Kind.SEQUENCE) {
            throw SqlException.unsupported("this change to a sequence");
        } else if (alteration instanceof Alteration.Rename rename) {
            edit(entry, execution, (catalog, current) -> renamed(current, rename.name(), catalog));
        } else if (alteration instanceof Alteration.SetOptions set) {
            Options options = Option.collect(set.options());
            edit(entry, execution, (catalog, current) -> RelationOptions.apply(options, current));
        } else if (alteration instanceof Alteration.ResetOptions) {
            throw SqlException.unsupported("resetting an option of " + entry.describe());
        } else if (alteration instanceof Alteration.SetPaused set) {
            edit(entry, execution, (catalog, current) -> current.withPaused(set.paused()));
        } else if (alteration instanceof Alteration.RollBack rollBack) {
            SinkRollback.run(entry, rollBack.snapshot(), execution);
        } else if (entry.body() instanceof Body.IcebergSource) {
            IcebergSources.alter(alteration, entry, execution);
        } else if (entry.body() instanceof Body.CaptureSource
                || entry.body().capturedFrom().isPresent()) {
            throw CapturedTables.cannotAlter(entry);
        } else if (alteration instanceof Alteration.RefreshSchema) {
            SchemaRefresh.run(entry, execution);
        } else if (alteration instanceof Alteration.RenameColumn rename) {
            new ColumnChange(entry, execution).rename(rename);
        } else if (entry.kind() != Relation.Kind.TABLE && entry.kind() != Relation.Kind.SOURCE) {
            throw new SqlException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "the columns of " + entry.describe() + " are those of its query")
                    .withHint(entry.kind() == Relation.Kind.SINK ? null : "Use CREATE OR REPLACE.");
        } else if (alteration instanceof Alteration.AddConstraint add) {
            Constraints.add(entry, add.constraint(), execution);
        } else if (alteration instanceof Alteration.DropConstraint drop) {
            Constraints.drop(entry, drop, execution);
        } else if (alteration instanceof Alteration.ChangeNotNull change) {
            new ColumnChange(entry, execution).setNotNull(change.column(), change.notNull());
        } else if (alteration instanceof Alteration.ChangeDefault change) {
            new ColumnChange(entry, execution).setDefault(change);
            FreeSequences.mergeIntoColumns(entry.id(), execution);
        } else if (alteration instanceof Alteration.AddIdentity add) {
            new ColumnChange(entry, execution).addIdentity(add);
        } else if (alteration instanceof Alteration.AddColumn add) {
            new ColumnAddition(entry, execution).add(add);
        } else if (alteration instanceof Alteration.DropColumn drop) {
            new ColumnChange(entry, execution).drop(drop);
        } else {
            new TypeChange(entry, execution).change((Alteration.ChangeType) alteration);
        }
    }

    private static void edit(
            CatalogEntry entry, Execution execution, BiFunction<CatalogState, CatalogEntry, CatalogEntry> change) {
        execution.edit(catalog -> catalog.with(change.apply(catalog, catalog.get(entry.id()))));
    }

    private static CatalogEntry renamed(CatalogEntry entry, Name name, CatalogState catalog) {
        if (catalog.find(entry.schema(), name.text()).isPresent()) {
            throw CatalogState.alreadyExists(name.text());
        }
        // A check may name its columns after the table.
        return entry.withName(entry.schema(), name.text())
                .withLayout(entry.layout().mapExpressions(ColumnChange.renaming(Map.of())));
    }
}
