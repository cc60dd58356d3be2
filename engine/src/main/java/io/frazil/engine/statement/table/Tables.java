package io.frazil.engine.statement.table;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.EventTime;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.engine.statement.relation.RelationOptions;
import io.frazil.executor.query.Query;
import io.frazil.kafka.cdc.CaptureDefinition;
import io.frazil.planner.PlannedQuery;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.TableElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, CREATE TABLE AS, and VACUUM. */
public final class Tables {
    private static final String TAG = "CREATE TABLE";

    /** Advice on how full to leave pages, of which the store has none. */
    private static final String FILL_FACTOR = "fillfactor";

    private Tables() {}

    public static String create(Definition.CreateTable statement, String text, Execution execution) {

        Options options = execution.options(statement.connection().options()).without(FILL_FACTOR);
        Definition.Upstream upstream = statement.upstream();
        if (upstream != null) {
            NewRelation.claim(TAG, statement.name(), statement.ifNotExists(), text, execution)
                    .ifPresent(relation -> CapturedTables.create(statement, upstream, options, relation, execution));
            return TAG;
        }
        if (CaptureDefinition.isWanted(options)) {
            throw SqlException.unsupported("a table with the postgres-cdc connector")
                    .withHint(
                            "Create a source with it, and then CREATE TABLE name (*) FROM source TABLE 'schema.table'.");
        }
        Options ofConnector = options.without(RelationOptions.CHANGE_RETENTION);
        boolean hasConnector = !statement.connection().includes().isEmpty()
                || statement.connection().format() != null
                || options.text("connector").isPresent();
        if (!hasConnector && !ofConnector.keys().isEmpty()) {
            throw SqlException.unsupported(
                    "option \"" + ofConnector.keys().iterator().next() + "\" of a table without a connector");
        }
        NewRelation.claim(TAG, placed(statement.name(), statement.lifetime()), statement.ifNotExists(), text, execution)
                .ifPresent(relation -> {
                    List<TableElement> elements = LikeClauses.expand(statement.elements(), execution);
                    CatalogEntry entry = RelationOptions.withChangeRetention(
                            options,
                            hasConnector
                                    ? new NewSource(elements, statement.connection(), ofConnector, execution)
                                            .table(relation, statement.appendOnly())
                                    : plain(relation, elements, statement.appendOnly(), execution));
                    create(entry, statement.lifetime(), execution);
                    Constraints.addUnique(entry, elements, execution);
                    if (hasConnector) {
                        Sources.catchUp(entry, execution);
                    }
                });
        return TAG;
    }

    private static QualifiedName placed(QualifiedName name, Definition.Lifetime lifetime) {
        return NewRelation.placed(name, lifetime != Definition.Lifetime.PERMANENT);
    }

    private static void create(CatalogEntry table, Definition.Lifetime lifetime, Execution execution) {
        execution.create(table);
        if (lifetime == Definition.Lifetime.TRANSACTION) {
            execution.transaction().dropAtCommit(table.id());
        }
    }

    private static CatalogEntry plain(
            NewRelation relation, List<TableElement> elements, boolean appendOnly, Execution execution) {
        Layout layout = execution.binder().table(relation.name(), elements);
        EventTime eventTime = execution
                .binder()
                .watermark(elements, layout)
                .map(EventTime::ofTable)
                .orElse(null);
        checkMayHaveWatermark(eventTime, appendOnly);
        return relation.entry(layout, Set.of(), Body.Table.of(appendOnly, eventTime));
    }

    static void checkMayHaveWatermark(@Nullable EventTime eventTime, boolean appendOnly) {
        if (eventTime != null && !appendOnly) {
            throw SqlException.unsupported("a WATERMARK on a table whose rows can change")
                    .withHint("Add APPEND ONLY after the columns.");
        }
    }

    public static String createAs(Definition.CreateTableAs statement, String text, Execution execution) {

        String command = TAG + " AS";
        PlannedQuery query = execution
                .services()
                .planner()
                .query(statement.query(), execution.names(), List.of())
                .body();
        Optional<NewRelation> relation = NewRelation.claim(
                command, placed(statement.name(), statement.lifetime()), statement.ifNotExists(), text, execution);
        if (relation.isEmpty()) {
            return command;
        }
        List<ColumnDefinition> columns = new ArrayList<>();
        Binder.renamed(query.fields(), statement.columns()).forEach(field -> columns.add(ColumnDefinition.of(field)));
        columns.add(ColumnDefinition.ROW_ID);
        Layout layout = new Layout(columns, List.of(columns.size() - 1), null, List.of());
        CatalogEntry entry = relation.get().entry(layout, Set.of(), Body.Table.of(false, null));
        create(entry, statement.lifetime(), execution);
        if (!statement.withData()) {
            return command;
        }
        Query compiled = execution.compile(query.plan());
        try (TableWriter writer = new TableWriter(command, entry.relation(), false, null, execution);
                BatchCursor rows = execution.open(compiled, List.of())) {
            rows.drainTo(writer::insert);
            return "SELECT " + writer.count();
        }
    }

    /** VACUUM and ANALYZE have nothing to do: the store compacts itself, and plans use no statistics. */
    public static String vacuum(Statement.Vacuum statement, Execution execution) {
        statement.relations().forEach(execution.names()::get);
        return statement.command();
    }
}
