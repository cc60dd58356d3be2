package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** DROP of relations, schemas, secrets and topics. */
final class Drops {
    private Drops() {}

    static String drop(Definition.Drop statement, Execution execution) {
        String tag = "DROP " + statement.kind().keywords();
        execution.transaction().checkWritable(tag);
        if (statement.kind() == ObjectKind.SCHEMA) {
            statement.names().forEach(name -> dropSchema(name.name(), statement, execution));
            return tag;
        }
        if (statement.kind() == ObjectKind.SECRET) {
            statement
                    .names()
                    .forEach(name ->
                            Secrets.drop(name.toString(), statement.ifExists(), statement.cascade(), execution));
            return tag;
        }
        if (statement.kind() == ObjectKind.TOPIC) {
            TopicStatements.drop(statement, execution);
            return tag;
        }
        List<CatalogEntry> named = new ArrayList<>();
        for (QualifiedName name : statement.names()) {
            Lookup.find(statement.kind(), name, statement.ifExists(), execution).ifPresent(named::add);
        }
        named.forEach(Constraints::refuseIfNeeded);
        if (!named.isEmpty()) {
            Set<Long> ids = Removal.idsOf(named);
            String what = named.size() == 1 ? named.get(0).describe() : "desired object(s)";
            Removal.remove(what, ids, catalog -> catalog.dependants(ids), statement.cascade(), execution);
        }
        return tag;
    }

    private static void dropSchema(String schema, Definition.Drop statement, Execution execution) {
        if (SystemCatalog.isSystemSchema(schema)) {
            throw new SqlException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop schema " + schema + " because it is required by the database system");
        }
        if (!execution.names().hasSchema(schema)) {
            Lookup.missing(SqlState.INVALID_SCHEMA_NAME, "schema \"" + schema + "\"", statement.ifExists(), execution);
            return;
        }
        Function<CatalogState, List<CatalogEntry>> contents = catalog -> {
            List<CatalogEntry> inside = new ArrayList<>(catalog.visible());
            inside.removeIf(entry -> !entry.schema().equals(schema));
            inside.addAll(catalog.dependants(Removal.idsOf(inside)));
            return inside;
        };
        Removal.remove("schema " + schema, Set.of(), contents, statement.cascade(), execution);
        execution.edit(catalog -> catalog.withoutSchema(schema));
    }
}
