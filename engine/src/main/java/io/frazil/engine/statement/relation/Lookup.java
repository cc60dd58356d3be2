package io.frazil.engine.statement.relation;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.session.Execution;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.QualifiedName;
import java.util.Locale;
import java.util.Optional;

/** Finds the relation that a statement names together with its kind, as in DROP VIEW, and says why if it cannot. */
public final class Lookup {
    private Lookup() {}

    /** The relation that a DROP, ALTER or SHOW CREATE names. Gives nothing if IF EXISTS skips it. */
    public static Optional<CatalogEntry> find(
            ObjectKind kind, QualifiedName name, boolean ifExists, Execution execution) {
        Relation.Kind wanted = relationKind(kind);
        Optional<CatalogEntry> found = execution.names().find(name);
        String schema = name.schema();
        if (schema != null && !execution.names().hasSchema(schema)) {
            missing(SqlState.INVALID_SCHEMA_NAME, "schema \"" + schema + "\"", ifExists, execution);
        } else if (found.isEmpty()) {
            missing(
                    kind == ObjectKind.INDEX ? SqlState.UNDEFINED_OBJECT : SqlState.UNDEFINED_TABLE,
                    kind.noun() + " \"" + name.name() + "\"",
                    ifExists,
                    execution);
        } else if (found.get().kind() != wanted) {
            Relation.Kind actual = found.get().kind();
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + name.name() + "\" is not " + withArticle(wanted))
                    .withHint("It is " + withArticle(actual)
                            + (actual == Relation.Kind.SYSTEM
                                    ? "."
                                    : "; name it as " + actual.noun().toUpperCase(Locale.ROOT) + "."));
        }
        return found;
    }

    public static Relation.Kind relationKind(ObjectKind kind) {
        return switch (kind) {
            case TABLE -> Relation.Kind.TABLE;
            case SOURCE -> Relation.Kind.SOURCE;
            case VIEW -> Relation.Kind.VIEW;
            case MATERIALIZED_VIEW -> Relation.Kind.MATERIALIZED_VIEW;
            case SINK -> Relation.Kind.SINK;
            case INDEX -> Relation.Kind.INDEX;
            case SEQUENCE -> Relation.Kind.SEQUENCE;
            case SCHEMA, TOPIC, SECRET -> throw SqlException.unsupported("this statement on a " + kind.noun());
        };
    }

    private static String withArticle(Relation.Kind kind) {
        return (kind == Relation.Kind.INDEX ? "an " : "a ") + kind.noun();
    }

    public static void missing(SqlState state, String what, boolean ifExists, Execution execution) {
        if (!ifExists) {
            throw new SqlException(state, what + " does not exist");
        }
        execution.session().notice(Notice.of(what + " does not exist, skipping"));
    }
}
