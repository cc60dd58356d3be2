package io.frazil.engine.statement.access;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.relation.Lookup;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.kafka.topic.Topics;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.AccessControl;
import io.frazil.sql.syntax.ObjectKind;
import io.frazil.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the objects that a statement grants privileges on or gives away, and names them for messages. */
final class Securables {
    private final Execution execution;
    private final Topics topics;

    /** An object, with what messages call it. */
    record Named(Securable object, String noun, String name) {
        static Named of(CatalogEntry entry) {
            return new Named(Securable.relation(entry.id()), entry.kind().noun(), entry.name());
        }

        static Named of(Securable object, String name) {
            return new Named(object, object.kind().noun(), name);
        }

        String describe() {
            return noun + " " + name;
        }
    }

    Securables(Execution execution) {
        this.execution = execution;
        topics = execution.services().topics();
    }

    List<Named> all(AccessControl.Target target) {
        if (target.kind() == ObjectKind.SEQUENCE) {
            throw SqlException.unsupported("a privilege ON SEQUENCE")
                    .withHint("Grant INSERT or UPDATE on the sequence as a table, or on the table that it numbers.");
        }
        return target.names().stream()
                .flatMap(name ->
                        target.inSchemas() ? inSchema(target.kind(), name) : Stream.of(find(target.kind(), name)))
                .toList();
    }

    static boolean isRelation(ObjectKind kind) {
        return kind != ObjectKind.SCHEMA && kind != ObjectKind.SECRET && kind != ObjectKind.TOPIC;
    }

    /** As in PostgreSQL, TABLE stands for every kind of relation. The one database answers to any name. */
    Named find(@Nullable ObjectKind kind, QualifiedName name) {
        if (kind == null) {
            return Named.of(Securable.DATABASE, name.toString());
        }
        return isRelation(kind)
                ? relation(kind, name)
                : findOther(kind, name)
                        .orElseThrow(() -> new SqlException(
                                kind == ObjectKind.SCHEMA ? SqlState.INVALID_SCHEMA_NAME : SqlState.UNDEFINED_OBJECT,
                                kind.noun() + " \"" + name + "\" does not exist"));
    }

    /** Finds an object that is not a relation. None of those is in a schema, so a dot in its name is part of that. */
    Optional<Named> findOther(ObjectKind kind, QualifiedName name) {
        String text = name.toString();
        Optional<Securable> found = switch (kind) {
            case SCHEMA ->
                Optional.of(text)
                        .filter(schema -> SystemCatalog.isSystemSchema(schema)
                                || execution.catalog().schemas().contains(schema))
                        .map(Securable::schema);
            case SECRET -> execution.catalog().access().findSecret(text).map(secret -> Securable.secret(secret.id()));
            case TOPIC -> topics.find(text).map(topic -> Authority.securable(topic));
            default -> Optional.empty();
        };
        return found.map(object -> Named.of(object, text));
    }

    private Named relation(ObjectKind kind, QualifiedName name) {
        CatalogEntry entry = kind == ObjectKind.TABLE
                ? execution.names().get(name)
                : Lookup.find(kind, name, false, execution).orElseThrow();
        if (entry.kind() == Relation.Kind.INDEX) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + entry.name() + "\" is an index");
        }
        return Named.of(entry);
    }

    private Stream<Named> inSchema(@Nullable ObjectKind kind, QualifiedName name) {
        String schema = find(ObjectKind.SCHEMA, name).name();
        execution.authority().requireUsage(schema);
        return Stream.concat(execution.catalog().visible().stream(), SystemCatalog.entries().stream())
                .filter(entry -> entry.schema().equals(schema) && entry.kind() != Relation.Kind.INDEX)
                .filter(entry -> entry.kind() != Relation.Kind.SEQUENCE)
                .filter(entry -> kind == null || kind == ObjectKind.TABLE || entry.kind() == Lookup.relationKind(kind))
                .map(Named::of);
    }

    /** Gives nothing for a topic that is gone, and for what no statement can name. Any thread may call it. */
    Optional<String> describe(Securable object, CatalogState catalog) {
        return switch (object.kind()) {
            case DATABASE -> Optional.of("database frazil");
            case SCHEMA -> Optional.of("schema " + object.key());
            case RELATION ->
                catalog.find(object.id())
                        .or(() -> SystemCatalog.find(object.id()))
                        .map(CatalogEntry::describe);
            case TOPIC ->
                topics.list().stream()
                        .filter(topic -> topic.id().toString().equals(object.key()))
                        .map(topic -> "topic " + topic.name())
                        .findFirst();
            case SECRET ->
                catalog.access().secrets().stream()
                        .filter(secret -> secret.id() == object.id())
                        .map(secret -> "secret " + secret.name())
                        .findFirst();
            case ICEBERG_TABLE -> Optional.empty();
        };
    }
}
