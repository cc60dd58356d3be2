package io.frazil.engine.statement.access;

import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.access.Acl;
import io.frazil.engine.access.NamedSecret;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.engine.statement.access.Securables.Named;
import io.frazil.engine.statement.relation.Removal;
import io.frazil.engine.statement.relation.Schemas;
import io.frazil.engine.statement.sink.WarehouseTables;
import io.frazil.engine.system.SystemCatalog;
import io.frazil.sql.syntax.AccessControl;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Name;
import java.util.List;
import java.util.Set;

/** The statements that give objects another owner, or drop all that a role owns. */
public final class Owners {
    private static final Set<SqlState> MISSING =
            Set.of(SqlState.UNDEFINED_TABLE, SqlState.UNDEFINED_OBJECT, SqlState.INVALID_SCHEMA_NAME);

    private Owners() {}

    public static String change(AccessControl.ChangeOwner statement, Execution execution) {
        String tag = "ALTER " + statement.kind().keywords();
        execution.transaction().checkWritable(tag);
        Named named;
        try {
            named = new Securables(execution).find(statement.kind(), statement.name());
        } catch (SqlException e) {
            if (!statement.ifExists() || !MISSING.contains(e.state())) {
                throw e;
            }
            execution.session().notice(Notice.of(e.getMessage() + ", skipping"));
            return tag;
        }
        Securable object = named.object();
        Authority authority = execution.authority();
        authority.requireOwner(object, named.describe());
        Role owner = assumable(statement.owner(), execution);
        String schema = object.kind() == Securable.Kind.RELATION
                ? execution.names().entry(object.id()).schema()
                : null;
        if (SystemCatalog.isSystemSchema(
                object.kind() == Securable.Kind.SCHEMA ? object.key() : String.valueOf(schema))) {
            throw Authority.refusal("permission denied: \"" + named.name() + "\" is a system catalog");
        }
        if (schema != null && !authority.isSuperuser()) {
            authority.as(owner.id()).requireCreate(schema);
        }
        Grants.narrow(execution, access -> access.with(givenTo(owner, access.acl(object), authority)));
        if (object.kind() == Securable.Kind.RELATION) {
            WarehouseTables.writtenBy(execution.names().entry(object.id()))
                    .ifPresent(table -> execution.editAccess(access -> access.with(Acl.ownedBy(table, owner.id()))));
        }
        return tag;
    }

    /** A superuser vouches for what the object reads. Anyone else leaves it with the rights that it had. */
    private static Acl givenTo(Role owner, Acl acl, Authority giver) {
        return acl.withOwner(owner.id(), giver.isSuperuser() ? giver.rights().role() : acl.definer());
    }

    public static String createSchema(AccessControl.CreateOwnedSchema statement, Execution execution) {
        Role owner = assumable(statement.owner(), execution);
        execution.authority().requireCreateInDatabase();
        Name name = statement.name() != null ? statement.name() : new Name(owner.name(), 0);
        boolean existed = execution.catalog().schemas().contains(name.text());
        String tag = Schemas.create(new Definition.CreateSchema(name, statement.ifNotExists()), execution);
        if (!existed) {
            execution.editAccess(access -> access.with(Acl.ownedBy(Securable.schema(name.text()), owner.id())));
        }
        return tag;
    }

    public static String reassign(AccessControl.ReassignOwned statement, Execution execution) {
        String tag = "REASSIGN OWNED";
        execution.transaction().checkWritable(tag);
        Set<Long> roles = ordinary(statement.roles(), execution);
        Role owner = assumable(statement.owner(), execution);
        Authority authority = execution.authority();
        Grants.narrow(
                execution,
                access -> access.with(access.acls().stream()
                        .filter(acl -> roles.contains(acl.owner()))
                        .map(acl -> givenTo(owner, acl, authority))
                        .toList()));
        return tag;
    }

    /** Topics stay, as DROP TOPIC cannot be rolled back. */
    public static String drop(AccessControl.DropOwned statement, Execution execution) {
        String tag = "DROP OWNED";
        execution.transaction().checkWritable(tag);
        Set<Long> roles = ordinary(statement.roles(), execution);
        CatalogState catalog = execution.catalog();
        Set<Long> relations = catalog.visible().stream()
                .filter(entry -> roles.contains(
                        catalog.access().acl(Authority.securable(entry)).owner()))
                .map(CatalogEntry::id)
                .collect(toSet());
        Removal.remove(
                "desired object(s)", relations, state -> state.dependants(relations), statement.cascade(), execution);
        for (NamedSecret secret : catalog.access().secrets()) {
            if (roles.contains(
                    catalog.access().acl(Securable.secret(secret.id())).owner())) {
                Secrets.drop(secret.name(), false, statement.cascade(), execution);
            }
        }
        List<String> schemas = catalog.schemas().stream()
                .filter(schema -> !CatalogState.isTemporary(schema))
                .filter(schema -> roles.contains(
                        catalog.access().acl(Securable.schema(schema)).owner()))
                .toList();
        schemas.forEach(schema -> Schemas.drop(schema, false, statement.cascade(), execution));
        Grants.narrow(
                execution,
                access -> access.with(access.acls().stream()
                        .filter(acl ->
                                !roles.contains(acl.owner()) && roles.stream().anyMatch(acl::mentions))
                        .map(acl -> acl.revoking(grant -> roles.contains(grant.grantee()), false, true))
                        .toList()));
        return tag;
    }

    private static Set<Long> ordinary(List<Name> names, Execution execution) {
        return names.stream()
                .map(name -> assumable(name, execution))
                .map(role -> {
                    if (role.isBuiltIn()) {
                        throw new SqlException(
                                SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                                "the objects of role " + role.name() + " are required by the database system");
                    }
                    return role.id();
                })
                .collect(toSet());
    }

    private static Role assumable(Name name, Execution execution) {
        Role role = Roles.find(name, execution);
        if (!execution.authority().rights().mayBecome(role.id())) {
            throw Authority.refusal("must be member of role \"" + role.name() + "\"");
        }
        return role;
    }
}
