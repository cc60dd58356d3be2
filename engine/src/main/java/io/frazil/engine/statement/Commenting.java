package io.frazil.engine.statement;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.Comments;
import io.frazil.engine.catalog.Comments.Subject;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Lookup;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.QualifiedName;

/** COMMENT ON. */
final class Commenting {
    private static final String TAG = "COMMENT";

    private Commenting() {}

    static String comment(Definition.Comment statement, Execution execution) {
        execution.transaction().checkWritable(TAG);
        Comments.Comment comment = new Comments.Comment(subject(statement, execution), statement.text());
        execution.edit(catalog -> catalog.withComment(comment));
        return TAG;
    }

    private static Subject subject(Definition.Comment statement, Execution execution) {
        QualifiedName name = statement.name();
        if (statement.kind() == ObjectKind.SCHEMA) {
            refuseSystem(name.name());
            return Subject.ofSchema(name.name());
        }
        CatalogEntry entry = execution.names().get(name);
        refuseSystem(entry.schema());
        String column = statement.column();
        if (column != null) {
            return Subject.ofRelation(entry.id(), number(entry, column));
        }
        // Tools take sources and sinks for tables.
        boolean listedAsTable = entry.kind() == Relation.Kind.SOURCE || entry.kind() == Relation.Kind.SINK;
        if (!listedAsTable || statement.kind() != ObjectKind.TABLE) {
            Lookup.find(statement.kind(), name, false, execution);
        }
        return Subject.ofRelation(entry.id(), 0);
    }

    private static int number(CatalogEntry entry, String column) {
        return entry.layout()
                .indexOf(column)
                .map(entry.layout()::numberOf)
                .orElseThrow(() -> new SqlException(
                        SqlState.UNDEFINED_COLUMN,
                        "column \"" + column + "\" of relation \"" + entry.name() + "\" does not exist"));
    }

    private static void refuseSystem(String schema) {
        if (SystemCatalog.isSystemSchema(schema)) {
            throw new SqlException(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied for schema " + schema);
        }
    }
}
