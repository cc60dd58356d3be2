package io.frazil.engine.statement.table;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.CaptureSources;
import io.frazil.engine.statement.relation.NewRelation;
import io.frazil.engine.statement.relation.RelationOptions;
import io.frazil.kafka.cdc.CapturedTable;
import io.frazil.kafka.cdc.OriginTable;
import io.frazil.kafka.cdc.TableLoad;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.TableElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code CREATE TABLE … FROM source TABLE 'name'}, and what such a table refuses. */
public final class CapturedTables {
    private static final String SNAPSHOT = "snapshot";

    /** In each, a type holds every value of those before it. */
    private static final List<List<TypeKind>> WIDENINGS = List.of(
            List.of(TypeKind.INT2, TypeKind.INT4, TypeKind.INT8, TypeKind.NUMERIC),
            List.of(TypeKind.FLOAT4, TypeKind.FLOAT8),
            List.of(TypeKind.JSON, TypeKind.JSONB));

    private CapturedTables() {}

    /** The table stays hidden until it is where the source's other tables are. */
    static void create(
            Definition.CreateTable statement,
            Definition.Upstream upstream,
            Options options,
            NewRelation relation,
            Execution execution) {
        checkClauses(statement, options.without(RelationOptions.CHANGE_RETENTION));
        CatalogEntry source = execution.names().get(upstream.source());
        execution.names().require(Privilege.SELECT, source.id());
        if (!(source.body() instanceof Body.CaptureSource body)) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, source.describe() + " is not a postgres-cdc source");
        }
        if (body.paused()) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, source.describe() + " is paused")
                    .withHint("Resume it before adding a table.");
        }
        OriginTable origin =
                execution.session().awaitRemote(() -> body.definition().describe(upstream.table()));
        Layout layout = bind(relation.name(), LikeClauses.expand(statement.elements(), execution), origin, execution);
        CapturedTable table = captured(layout, origin, execution);
        Body.Generated generated = Connectors.generated(layout, execution);
        Body.Captured captured = new Body.Captured(
                source.id(),
                table,
                generated == null ? Map.of() : generated.expressions(),
                Connectors.rules(layout, execution));
        CatalogEntry entry = RelationOptions.withChangeRetention(
                options, relation.entry(layout, Set.of(source.id()), Body.Table.capturing(captured)));
        try (TableLoad load = CaptureSources.captureOf(source, execution).prepareLoad(entry.id(), table)) {
            execution.create(entry);
            execution.releaseMoment();
            long end = execution.session().awaitRemote(load::run);
            if (!CaptureSources.await(source, applied -> applied.offset() >= end, () -> {}, execution)) {
                throw CatalogState.alteredConcurrently(source);
            }
        }
    }

    private static void checkClauses(Definition.CreateTable statement, Options options) {
        options.check(List.of(SNAPSHOT), List.of("snapshot.interval", "snapshot.batch_size"));
        if (!options.flag(SNAPSHOT).orElse(true)) {
            throw SqlException.unsupported("capturing a table without its present rows");
        }
        if (statement.appendOnly()
                || statement.lifetime() != Definition.Lifetime.PERMANENT
                || statement.connection().format() != null
                || !statement.connection().includes().isEmpty()
                || statement.elements().stream().anyMatch(TableElement.Watermark.class::isInstance)) {
            throw SqlException.unsupported("TEMPORARY, APPEND ONLY, WATERMARK, INCLUDE or FORMAT on a captured table");
        }
        if (statement.elements().stream().anyMatch(TableElement.Unique.class::isInstance)) {
            throw Constraints.uniqueWithConnector();
        }
    }

    /** Puts the origin's other columns in place of {@code *}, and takes its key unless one is declared. */
    private static Layout bind(String name, List<TableElement> written, OriginTable origin, Execution execution) {
        Set<String> declared = written.stream()
                .filter(TableElement.Column.class::isInstance)
                .map(column -> ((TableElement.Column) column).name().text())
                .collect(Collectors.toSet());
        List<TableElement> elements = new ArrayList<>();
        for (TableElement element : written) {
            if (element instanceof TableElement.Wildcard) {
                origin.columns().stream()
                        .filter(column -> !column.isGenerated() && !declared.contains(column.name()))
                        .forEach(column -> elements.add(new TableElement.Column(
                                new Name(column.name(), 0),
                                SqlParser.parseType(column.ownType()),
                                false,
                                null,
                                null,
                                null,
                                null)));
            } else {
                elements.add(element);
            }
        }
        if (elements.stream().noneMatch(TableElement.PrimaryKey.class::isInstance)) {
            elements.add(new TableElement.PrimaryKey(
                    null,
                    origin.key().stream().map(column -> new Name(column, 0)).toList(),
                    0));
        }
        return execution.binder().table(name, elements);
    }

    private static CapturedTable captured(Layout layout, OriginTable origin, Execution execution) {
        List<CapturedTable.Column> columns = new ArrayList<>();
        for (int place : layout.visible()) {
            ColumnDefinition column = layout.columns().get(place);
            if (column.generated() == null) {
                OriginTable.Column read = matching(column, origin, execution);
                columns.add(new CapturedTable.Column(
                        read.name(), read.type(), layout.key().contains(place), place));
            }
        }
        Set<String> key = columns.stream()
                .filter(CapturedTable.Column::isKey)
                .map(CapturedTable.Column::name)
                .collect(Collectors.toSet());
        if (!key.equals(Set.copyOf(origin.key())) || key.size() != layout.key().size()) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "the primary key must be that of the origin's table: (" + String.join(", ", origin.key()) + ")");
        }
        return new CapturedTable(origin.oid(), origin.schema(), origin.name(), columns);
    }

    private static OriginTable.Column matching(ColumnDefinition column, OriginTable origin, Execution execution) {
        String subject = "column \"" + column.name() + "\"";
        OriginTable.Column read = origin.column(column.name())
                .orElseThrow(() -> new SqlException(
                        SqlState.UNDEFINED_COLUMN, subject + " does not exist in the origin's table " + origin.name()));
        if (read.isGenerated()) {
            throw SqlException.unsupported("capturing " + subject + ", which the origin generates,")
                    .withHint("Declare it as a generated column here too.");
        }
        if (!holds(column.type(), execution.binder().type(SqlParser.parseType(read.ownType())))) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    subject + " is of type " + column.type() + ", but of type " + read.type() + " at the origin");
        }
        return read;
    }

    private static boolean holds(SqlType declared, SqlType origin) {
        if (declared.kind() == TypeKind.ARRAY && origin.kind() == TypeKind.ARRAY) {
            return holds(declared.element(), origin.element());
        }
        return declared.kind() == origin.kind()
                || declared.kind() == TypeKind.TEXT
                || declared.kind() == TypeKind.VARCHAR
                || WIDENINGS.stream()
                        .anyMatch(kinds -> kinds.contains(origin.kind())
                                && kinds.indexOf(declared.kind()) > kinds.indexOf(origin.kind()));
    }

    /** A row that the origin does not have would stay for ever. */
    static void refuseWrites(CatalogEntry table) {
        if (table.body().capturedFrom().isPresent()) {
            throw new SqlException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "cannot change " + table.describe() + ", which is captured from another database")
                    .withHint("Change its rows at the origin.");
        }
    }

    public static SqlException cannotAlter(CatalogEntry entry) {
        return SqlException.unsupported("changing the columns or constraints of " + entry.describe())
                .withHint("A captured table gets other columns by being dropped and created again.");
    }
}
