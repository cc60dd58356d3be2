package io.frazil.engine.statement.relation;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.access.Securable;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.syntax.QualifiedName;
import java.util.Optional;
import java.util.Set;

/** A name that is free for a CREATE to use. */
public record NewRelation(String schema, String name, String statement, Execution execution) {
    private static final Set<Relation.Kind> MAY_BE_TEMPORARY =
            Set.of(Relation.Kind.TABLE, Relation.Kind.VIEW, Relation.Kind.INDEX);

    /** Checks that {@code command} may create a relation of this name. Gives nothing if IF NOT EXISTS skips it. */
    public static Optional<NewRelation> claim(
            String command, QualifiedName name, boolean ifNotExists, String statement, Execution execution) {
        execution.transaction().checkWritable(command);
        execution.transaction().checkDiskSpace();
        String schema = execution.names().creationSchema(name);
        execution.authority().requireCreate(schema);
        if (CatalogState.isTemporary(schema) && !execution.catalog().schemas().contains(schema)) {
            execution.edit(catalog -> catalog.withSchema(schema));
        }
        if (execution.catalog().find(schema, name.name()).isEmpty()) {
            return Optional.of(new NewRelation(schema, name.name(), statement, execution));
        }
        SqlException exists = CatalogState.alreadyExists(name.name());
        if (!ifNotExists) {
            throw exists;
        }
        execution
                .session()
                .notice(new Notice(
                        Notice.Severity.NOTICE, SqlState.DUPLICATE_TABLE, exists.getMessage() + ", skipping"));
        return Optional.empty();
    }

    /** The relation that has the name which a CREATE OR REPLACE would use. Throws unless the session may replace it. */
    static Optional<CatalogEntry> holder(QualifiedName name, Execution execution) {
        String schema = execution.names().creationSchema(name);
        execution.authority().requireCreate(schema);
        Optional<CatalogEntry> holder = execution.catalog().find(schema, name.name());
        holder.ifPresent(execution.authority()::requireOwner);
        return holder;
    }

    /** Checks that {@code command} may create a relation to take the place of another. */
    static NewRelation replacing(String command, CatalogEntry old, String statement, Execution execution) {
        execution.transaction().checkWritable(command);
        execution.transaction().checkDiskSpace();
        long definer = execution.authority().rights().role();
        Securable replaced = Securable.relation(old.id());
        if (execution.catalog().access().acl(replaced).definer() != definer) {
            execution.editAccess(access -> access.with(
                    access.acl(replaced).withOwner(access.acl(replaced).owner(), definer)));
        }
        return new NewRelation(old.schema(), old.name(), statement, execution);
    }

    /** The name under which a relation is created if it is {@code temporary}. */
    public static QualifiedName placed(QualifiedName name, boolean temporary) {
        String schema = name.schema();
        if (!temporary) {
            return name;
        }
        if (schema != null && !schema.equals(CatalogState.TEMPORARY_SCHEMA) && !CatalogState.isTemporary(schema)) {
            throw new SqlException(
                            SqlState.INVALID_TABLE_DEFINITION,
                            "cannot create temporary relation in non-temporary schema")
                    .at(name.position());
        }
        return new QualifiedName(
                name.database(), schema == null ? CatalogState.TEMPORARY_SCHEMA : schema, name.name(), name.position());
    }

    static boolean anyTemporary(Set<Long> relations, Execution execution) {
        return relations.stream()
                .anyMatch(id ->
                        CatalogState.isTemporary(execution.names().entry(id).schema()));
    }

    public CatalogEntry entry(Layout layout, Set<Long> dependencies, Body body) {
        if (!MAY_BE_TEMPORARY.contains(body.kind())
                && (CatalogState.isTemporary(schema) || anyTemporary(dependencies, execution))) {
            throw SqlException.unsupported(
                    "a " + body.kind().noun() + " that is temporary or reads a temporary relation");
        }
        if (body.kind() != Relation.Kind.VIEW && body.kind() != Relation.Kind.INDEX) {
            dependencies.forEach(input -> execution.names().require(Privilege.SELECT, input));
        }
        long id = execution.services().loop().identifiers().newRelation();
        return execution
                .services()
                .json()
                .asStored(CatalogEntry.of(id, schema, name, layout, statement, dependencies, body)
                        .withNamings(execution.names()::entry));
    }
}
