package io.frazil.engine.statement;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.frazil.core.form.Quotes;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.Naming;
import io.frazil.engine.session.Execution;
import io.frazil.engine.session.Names;
import io.frazil.engine.statement.relation.SqlText;
import io.frazil.engine.statement.table.ColumnChange;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.sql.binder.Binder;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.parser.StoredText;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.TableElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** What SHOW CREATE gives: the statement as it was written, brought up to date with what has been altered since. */
final class CreateStatements {
    private CreateStatements() {}

    static String of(CatalogEntry entry, Execution execution) {
        Names names = execution.names();
        if (entry.namings().entrySet().stream()
                .allMatch(then -> then.getValue().equals(Naming.of(names.entry(then.getKey()))))) {
            return entry.statement();
        }
        Body.Captured captured = entry.body().capturedFrom().orElse(null);
        if (captured != null) {
            return "CREATE TABLE " + SqlText.name(entry) + " " + elements(entry, entry.layout()) + " FROM "
                    + SqlText.name(names.entry(captured.source())) + " TABLE "
                    + Quotes.literal(captured.table().displayName());
        }
        if (entry.body() instanceof Body.Table table && table.source() == null) {
            return "CREATE TABLE " + SqlText.name(entry) + " " + elements(entry, entry.layout())
                    + StoredText.afterColumns(entry.statement());
        }
        if (entry.body() instanceof Body.IcebergSource || entry.body() instanceof Body.CaptureSource) {
            return asFirstNamed(entry);
        }
        if (entry.body() instanceof Body.Index index) {
            return ofIndex(entry, index, names.entry(index.scan().relation()));
        }
        return entry.body()
                .connector()
                .map(source -> ofConnector(entry, source))
                .orElseGet(() -> ofQuery(entry, execution));
    }

    /** Only the name of such a source can change, and an Iceberg source's first name may be that of its table. */
    private static String asFirstNamed(CatalogEntry entry) {
        Naming first = requireNonNull(entry.namings().get(entry.id()));
        if (first.name().equals(entry.name())) {
            return entry.statement();
        }
        return entry.statement() + ";\nALTER SOURCE " + SqlText.name(entry.withName(entry.schema(), first.name()))
                + " RENAME TO " + SqlText.identifier(entry.name());
    }

    private static String ofIndex(CatalogEntry entry, Body.Index index, CatalogEntry relation) {
        IntFunction<String> nameOf = column ->
                SqlText.identifier(relation.layout().columns().get(column).name());
        List<String> keys = index.order().stream()
                .map(key -> nameOf.apply(key.column()) + key.modifiers())
                .toList();
        List<String> included = index.included().stream().map(nameOf::apply).toList();
        return "CREATE INDEX " + SqlText.identifier(entry.name()) + " ON " + SqlText.name(relation) + " ("
                + String.join(", ", keys) + ")"
                + (included.isEmpty() ? "" : " INCLUDE (" + String.join(", ", included) + ")");
    }

    /** A column goes on reading the field that it was named for, which only a later ALTER can say. */
    private static String ofConnector(CatalogEntry entry, Body.Source source) {
        String relation = (entry.body() instanceof Body.Table ? "TABLE " : "SOURCE ") + SqlText.name(entry);
        List<ColumnDefinition> declared = new ArrayList<>(entry.layout().columns());
        StringBuilder alterations = new StringBuilder();
        Map<String, String> firstNames = new HashMap<>();
        for (int index = 0; index < declared.size(); index++) {
            SourceColumn read = source.definition().columns().get(index);
            ColumnDefinition column = declared.get(index);
            boolean included = read.part() != SourceColumn.Part.FIELD
                    && read.part() != SourceColumn.Part.COMPUTED
                    && column.generated() == null;
            String alter = ";\nALTER " + relation;
            if (column.isDropped() && included) {
                alterations.append(alter).append(" DROP COLUMN ").append(SqlText.identifier(read.name()));
            } else if (!column.isDropped() && !column.name().equals(read.name())) {
                alterations
                        .append(alter)
                        .append(" RENAME COLUMN ")
                        .append(SqlText.identifier(read.name()))
                        .append(" TO ")
                        .append(SqlText.identifier(column.name()));
            }
            firstNames.put(column.name(), read.name());
            declared.set(
                    index,
                    included || column.hidden()
                            ? new ColumnDefinition(read.name(), column.type(), false, true, null, null)
                            : column.withName(read.name()));
        }
        return "CREATE " + relation + " "
                + elements(
                        entry, entry.layout().withColumns(declared).mapExpressions(ColumnChange.renaming(firstNames)))
                + StoredText.afterColumns(entry.statement()) + alterations;
    }

    /** The catalog keeps no text of a watermark, so that is taken from the first statement. */
    private static String elements(CatalogEntry entry, Layout layout) {
        Statement tree = SqlParser.parse(entry.statement()).get(0).tree();
        List<TableElement> written = tree instanceof Definition.CreateSource source
                ? source.elements()
                : tree instanceof Definition.CreateTable table ? table.elements() : List.of();
        List<String> watermarks = new ArrayList<>();
        for (TableElement element : written) {
            if (element instanceof TableElement.Watermark watermark) {
                String column = SqlText.identifier(
                        entry.body() instanceof Body.Table
                                ? layout.columns()
                                        .get(entry.body()
                                                .watermarked()
                                                .iterator()
                                                .next())
                                        .name()
                                : watermark.column().text());
                watermarks.add("WATERMARK FOR " + column + " AS "
                        + StoredText.respellColumns(watermark.expression().text(), name -> column));
            }
        }
        return SqlText.elements(layout, watermarks);
    }

    /** Each relation gets its new name, and its old names as an alias, so that the rest of the query can stay. */
    private static String ofQuery(CatalogEntry entry, Execution execution) {
        Names then = execution.names().within(entry);
        new Binder(execution.services().functions(), then, List.of()).query(queryOf(entry));
        Map<String, String> followed = followedNames(entry);
        Map<Integer, StoredText.Renamed> renamed = new HashMap<>();
        then.references().forEach((position, id) -> {
            CatalogEntry now = then.entry(id);
            Naming old = requireNonNull(entry.namings().get(id));
            if (!old.equals(Naming.of(now))) {
                List<String> columns = oldColumnNames(old, now, followed);
                boolean needsAlias = !columns.isEmpty() || !old.name().equals(now.name());
                renamed.put(
                        position,
                        new StoredText.Renamed(
                                SqlText.name(now), needsAlias ? SqlText.identifier(old.name()) : null, columns));
            }
        });
        boolean keepsColumns = requireNonNull(entry.namings().get(entry.id()))
                .columns()
                .equals(Naming.of(entry).columns());
        // A sink has no list of columns: it gets new ones only from its relation.
        List<String> columns = keepsColumns || entry.body() instanceof Body.Sink
                ? List.of()
                : entry.layout().columns().stream()
                        .map(column -> SqlText.identifier(column.name()))
                        .toList();
        String statement = StoredText.withNames(
                entry.statement(), new StoredText.Renamed(SqlText.name(entry), null, columns), renamed);
        return entry.body() instanceof Body.IcebergSink sink && !followed.isEmpty()
                ? StoredText.withColumns(
                        statement,
                        Maps.transformValues(followed, SqlText::identifier),
                        Maps.transformValues(sink.definition().columnOptions(SqlText::identifier), Quotes::literal))
                : statement;
    }

    /** By their first names, the columns that an Iceberg sink has renamed along with its relation. */
    private static Map<String, String> followedNames(CatalogEntry entry) {
        Map<String, String> followed = new HashMap<>();
        if (entry.body() instanceof Body.IcebergSink) {
            Naming first = requireNonNull(entry.namings().get(entry.id()));
            for (int column : entry.layout().visible()) {
                String name = entry.layout().columns().get(column).name();
                first.column(column).filter(old -> !old.equals(name)).ifPresent(old -> followed.put(old, name));
            }
        }
        return followed;
    }

    /** The names that the visible columns had, up to the last one that has another now. */
    private static List<String> oldColumnNames(Naming old, CatalogEntry now, Map<String, String> followed) {
        List<String> names = new ArrayList<>();
        int needed = 0;
        for (int column : now.layout().visible()) {
            String current = now.layout().columns().get(column).name();
            String earlier = old.column(column)
                    .map(name -> followed.getOrDefault(name, name))
                    .orElse(current);
            names.add(SqlText.identifier(earlier));
            needed = earlier.equals(current) ? needed : names.size();
        }
        return names.subList(0, needed);
    }

    private static Query queryOf(CatalogEntry entry) {
        Statement tree = SqlParser.parse(entry.statement()).get(0).tree();
        if (tree instanceof Definition.CreateView view) {
            return view.query().tree();
        }
        return tree instanceof Definition.CreateSink sink
                ? sink.query().tree()
                : ((Definition.CreateMaterializedView) tree).query().tree();
    }
}
