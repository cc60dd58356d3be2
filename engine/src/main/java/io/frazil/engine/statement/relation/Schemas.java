package io.frazil.engine.statement.relation;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** CREATE, ALTER and DROP SCHEMA. */
public final class Schemas {
    private static final String TAG = "CREATE SCHEMA";

    private Schemas() {}

    public static String create(Definition.CreateSchema statement, Execution execution) {
        execution.transaction().checkWritable(TAG);
        String name = statement.name().text();
        refuseReserved(name);
        if (statement.ifNotExists() && execution.names().hasSchema(name)) {
            execution
                    .session()
                    .notice(new Notice(
                            Notice.Severity.NOTICE,
                            SqlState.DUPLICATE_SCHEMA,
                            "schema \"" + name + "\" already exists, skipping"));
        } else {
            execution.edit(catalog -> catalog.withSchema(name));
        }
        return TAG;
    }

    public static void alter(Definition.Alter statement, Execution execution) {
        if (statement.alterations().size() > 1
                || !(statement.alterations().get(0) instanceof Alteration.Rename rename)) {
            throw SqlException.unsupported("this form of ALTER SCHEMA");
        }
        String name = statement.name().toString();
        refuseReserved(name);
        refuseReserved(rename.name().text());
        if (statement.ifExists() && !execution.names().hasSchema(name)) {
            execution.session().notice(Notice.of("schema \"" + name + "\" does not exist, skipping"));
        } else {
            execution.edit(catalog -> catalog.renamingSchema(name, rename.name().text()));
        }
    }

    public static void drop(String schema, boolean ifExists, boolean cascade, Execution execution) {
        if (SystemCatalog.isSystemSchema(schema)) {
            throw new SqlException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop schema " + schema + " because it is required by the database system");
        }
        if (!execution.names().hasSchema(schema)) {
            Lookup.missing(SqlState.INVALID_SCHEMA_NAME, "schema \"" + schema + "\"", ifExists, execution);
            return;
        }
        Function<CatalogState, List<CatalogEntry>> contents =
                catalog -> catalog.withDependants(entry -> entry.schema().equals(schema));
        Removal.remove("schema " + schema, Set.of(), contents, cascade, execution);
        execution.edit(catalog -> catalog.withoutSchema(schema));
    }

    private static void refuseReserved(String name) {
        if (name.startsWith("pg_") || name.equals("information_schema") || SystemCatalog.isSystemSchema(name)) {
            throw new SqlException(SqlState.RESERVED_NAME, "unacceptable schema name \"" + name + "\"")
                    .withDetail("The name is reserved for system schemas.");
        }
    }
}
