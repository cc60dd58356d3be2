package io.frazil.engine.statement;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.sql.syntax.Alteration;
import io.frazil.sql.syntax.Definition;

/** CREATE and ALTER SCHEMA. */
final class Schemas {
    private static final String TAG = "CREATE SCHEMA";

    private Schemas() {}

    static String create(Definition.CreateSchema statement, Execution execution) {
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

    static void alter(Definition.Alter statement, Execution execution) {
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

    private static void refuseReserved(String name) {
        if (name.startsWith("pg_") || name.equals("information_schema") || SystemCatalog.isSystemSchema(name)) {
            throw new SqlException(SqlState.RESERVED_NAME, "unacceptable schema name \"" + name + "\"")
                    .withDetail("The name is reserved for system schemas.");
        }
    }
}
