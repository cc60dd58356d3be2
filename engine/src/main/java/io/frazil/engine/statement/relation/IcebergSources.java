package io.frazil.engine.statement.relation;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.iceberg.Warehouse;
import io.frazil.iceberg.source.SourceTable;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;
import java.util.List;
import java.util.Set;

/** CREATE and ALTER SOURCE with the Iceberg connector. */
public final class IcebergSources {
    private IcebergSources() {}

    public static boolean isWanted(Options options) {
        return options.text("connector")
                .filter(SourceTable.CONNECTOR::equalsIgnoreCase)
                .isPresent();
    }

    public static CatalogEntry entry(
            Definition.CreateSource statement, Options options, NewRelation relation, Execution execution) {
        if (statement.connection().format() != null
                || !statement.connection().includes().isEmpty()) {
            throw SqlException.unsupported("FORMAT or INCLUDE on an Iceberg source");
        }
        List<Field> declared = statement.elements().isEmpty() ? List.of() : declared(statement, execution);
        Warehouse warehouse = execution.services().resources().warehouse();
        SourceTable table = execution
                .session()
                .awaitRemote(() -> SourceTable.find(relation.name(), options, declared, warehouse::catalog));
        return relation.entry(Layout.of(table.columns(), List.of()), Set.of(), new Body.IcebergSource(table));
    }

    /** The one change of its columns is REFRESH SCHEMA, which adds those that the table has gained. */
    public static void alter(Alteration alteration, CatalogEntry entry, Execution execution) {
        if (!(alteration instanceof Alteration.RefreshSchema)) {
            throw new SqlException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "the columns of " + entry.describe() + " are those of its Iceberg table")
                    .withHint("REFRESH SCHEMA adds the table's new columns.");
        }
        SourceTable before = ((Body.IcebergSource) entry.body()).table();
        Warehouse warehouse = execution.services().resources().warehouse();
        SourceTable after = execution.session().awaitRemote(() -> before.withNewColumns(warehouse::catalog));
        execution.edit(catalog -> {
            CatalogEntry current = catalog.get(entry.id());
            if (!current.body().equals(entry.body())) {
                throw CatalogState.alteredConcurrently(current);
            }
            return catalog.with(
                    current.withBody(new Body.IcebergSource(after)).withLayout(Layout.of(after.columns(), List.of())));
        });
    }

    /** The error for whatever needs the changes of a source, which only its table's writer sees. */
    public static SqlException hasNoChanges(String use, CatalogEntry source) {
        return SqlException.unsupported(use + " " + source.describe())
                .withDetail("It reads an Iceberg table that another engine writes, and is not told of changes.")
                .withHint("Use a plain view, or copy its rows with CREATE TABLE AS or INSERT.");
    }

    private static List<Field> declared(Definition.CreateSource statement, Execution execution) {
        Layout layout = execution.binder().source(statement.name().name(), statement.elements());
        List<Field> fields = layout.columns().stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
        if (statement.elements().size() != fields.size()
                || !layout.columns()
                        .equals(fields.stream().map(ColumnDefinition::of).toList())) {
            throw SqlException.unsupported("anything but names and types in the columns of an Iceberg source");
        }
        return fields;
    }
}
