package io.frazil.engine.statement;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** DROP of relations and schemas. */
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
            find(statement.kind(), name, statement.ifExists(), execution).ifPresent(named::add);
        }
        named.forEach(Constraints::refuseIfNeeded);
        if (!named.isEmpty()) {
            Set<Long> ids = idsOf(named);
            String what = named.size() == 1 ? named.get(0).describe() : "desired object(s)";
            remove(what, ids, catalog -> catalog.dependants(ids), statement.cascade(), execution);
        }
        return tag;
    }

    /** The relation that a DROP, ALTER or SHOW CREATE names. Gives nothing if IF EXISTS skips it. */
    static Optional<CatalogEntry> find(ObjectKind kind, QualifiedName name, boolean ifExists, Execution execution) {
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

    static Relation.Kind relationKind(ObjectKind kind) {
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

    private static void dropSchema(String schema, Definition.Drop statement, Execution execution) {
        if (SystemCatalog.isSystemSchema(schema)) {
            throw new SqlException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop schema " + schema + " because it is required by the database system");
        }
        if (!execution.names().hasSchema(schema)) {
            missing(SqlState.INVALID_SCHEMA_NAME, "schema \"" + schema + "\"", statement.ifExists(), execution);
            return;
        }
        Function<CatalogState, List<CatalogEntry>> contents = catalog -> {
            List<CatalogEntry> inside = new ArrayList<>(catalog.visible());
            inside.removeIf(entry -> !entry.schema().equals(schema));
            inside.addAll(catalog.dependants(idsOf(inside)));
            return inside;
        };
        remove("schema " + schema, Set.of(), contents, statement.cascade(), execution);
        execution.edit(catalog -> catalog.withoutSchema(schema));
    }

    /** Removes some relations and, if {@code cascade} allows it, the {@code dependants} of {@code what} is dropped. */
    static void remove(
            String what,
            Set<Long> ids,
            Function<CatalogState, List<CatalogEntry>> dependants,
            boolean cascade,
            Execution execution) {
        List<CatalogEntry> cascaded = withoutIndexes(dependants.apply(execution.catalog()));
        List<CatalogEntry> removed = new ArrayList<>(cascaded);
        ids.forEach(id -> removed.add(execution.catalog().get(id)));
        execution.edit(catalog -> {
            List<CatalogEntry> all = dependants.apply(catalog);
            List<CatalogEntry> found = withoutIndexes(all);
            if (!cascade && !found.isEmpty()) {
                throw stillNeeded(
                        what,
                        ids.size() > 1,
                        found.stream().map(CatalogEntry::describe).toList());
            }
            return catalog.without(idsOf(all)).without(ids);
        });
        cascaded.forEach(entry -> execution.session().notice(Notice.of("drop cascades to " + entry.describe())));
        Flush.beforeDrop(removed, execution);
    }

    static SqlException stillNeeded(String what, boolean plural, List<String> dependants) {
        return new SqlException(
                        SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                        "cannot drop " + what + " because other objects depend on " + (plural ? "them" : "it"))
                .withDetail(dependants.stream()
                        .map(dependant -> dependant + " depends on " + what)
                        .collect(joining("\n")))
                .withHint("Use DROP ... CASCADE to drop the dependent objects too.");
    }

    /** An index or an owned sequence goes with its relation, unasked and unmentioned. */
    private static List<CatalogEntry> withoutIndexes(List<CatalogEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.kind() != Relation.Kind.INDEX)
                .filter(entry -> entry.kind() != Relation.Kind.SEQUENCE
                        || entry.dependencies().isEmpty())
                .toList();
    }

    private static String withArticle(Relation.Kind kind) {
        return (kind == Relation.Kind.INDEX ? "an " : "a ") + kind.noun();
    }

    static void missing(SqlState state, String what, boolean ifExists, Execution execution) {
        if (!ifExists) {
            throw new SqlException(state, what + " does not exist");
        }
        execution.session().notice(Notice.of(what + " does not exist, skipping"));
    }

    private static Set<Long> idsOf(List<CatalogEntry> entries) {
        return entries.stream().map(CatalogEntry::id).collect(toSet());
    }
}
