package io.frazil.engine.statement.access;

import static java.util.stream.Collectors.joining;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.access.Access;
import io.frazil.engine.access.Rights;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Role.Attribute;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.sql.syntax.AccessControl;
import io.frazil.sql.syntax.Name;
import java.util.List;
import java.util.Set;

/** CREATE, ALTER and DROP ROLE, and who is a member of which. As from PostgreSQL 16, CREATEROLE is over one's own roles. */
public final class Roles {
    private static final Set<String> RESERVED = Set.of("public", "none", "current_user", "session_user");

    private Roles() {}

    /** The role that a name or a keyword means. */
    static Role find(Name name, Execution execution) {
        Access access = execution.authority().catalog().access();
        return switch (name.text()) {
            case "current_user" -> access.role(execution.authority().rights().role());
            case "session_user" -> access.role(execution.session().sessionRole());
            default -> access.role(name.text());
        };
    }

    public static String create(AccessControl.CreateRole statement, Execution execution) {
        String tag = "CREATE ROLE";
        execution.transaction().checkWritable(tag);
        Rights rights = execution.authority().rights();
        if (!rights.isSuperuser() && !rights.has(Attribute.CREATEROLE)) {
            throw Authority.refusal("permission denied to create role");
        }
        RoleChange change = new RoleChange(statement.options(), execution);
        change.checkMayGive(execution.authority());
        Role plain = Role.of(execution.services().loop().identifiers().newRelation(), checked(statement.name()));
        Role role = change.apply(
                statement.user() ? plain.withAttributes(Set.of(Attribute.INHERIT, Attribute.LOGIN)) : plain);
        execution.editAccess(access -> access.with(role));
        if (!rights.isSuperuser()) {
            execution.editAccess(
                    access -> access.with(access.role(rights.role()).joining(role.id(), true)));
        }
        List<Name> self = List.of(statement.name());
        for (AccessControl.RoleOption option : statement.options()) {
            if (option instanceof AccessControl.RoleOption.InRoles in) {
                grant(new AccessControl.GrantRole(in.roles(), self, false), execution);
            } else if (option instanceof AccessControl.RoleOption.Members members) {
                grant(new AccessControl.GrantRole(self, members.roles(), members.withOption()), execution);
            }
        }
        return tag;
    }

    private static String checked(Name name) {
        if (RESERVED.contains(name.text()) || name.text().startsWith("pg_")) {
            throw reserved(name.text());
        }
        return name.text();
    }

    private static SqlException reserved(String name) {
        return new SqlException(SqlState.RESERVED_NAME, "role name \"" + name + "\" is reserved");
    }

    public static String alter(AccessControl.AlterRole statement, Execution execution) {
        String tag = "ALTER ROLE";
        execution.transaction().checkWritable(tag);
        Role role = find(statement.role(), execution);
        RoleChange change = new RoleChange(statement.options(), execution);
        if (change.namesMembers()) {
            throw SqlException.unsupported("ALTER ROLE with members").withHint("Use GRANT.");
        }
        if (role.isBuiltIn() && role.id() != Role.ADMINISTRATOR) {
            throw reserved(role.name());
        }
        if (!change.isOnlyPassword()
                || role.id() != execution.authority().rights().role()) {
            checkManages(role, "alter", execution.authority());
            change.checkMayGive(execution.authority());
        }
        Role changed = change.apply(role);
        if (role.id() == Role.ADMINISTRATOR && !(changed.has(Attribute.SUPERUSER) && changed.has(Attribute.LOGIN))) {
            throw SqlException.unsupported("taking SUPERUSER or LOGIN from the administrator");
        }
        Grants.narrow(execution, access -> access.with(change.apply(access.role(role.id()))));
        return tag;
    }

    public static String rename(AccessControl.RenameRole statement, Execution execution) {
        String tag = "ALTER ROLE";
        execution.transaction().checkWritable(tag);
        Role role = find(statement.role(), execution);
        checkManages(role, "rename", execution.authority());
        if (role.isBuiltIn()) {
            throw reserved(role.name());
        }
        if (isInUse(role, execution)) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "session user cannot be renamed");
        }
        String name = checked(statement.name());
        execution.editAccess(access -> access.with(access.role(role.id()).withName(name)));
        return tag;
    }

    public static String drop(AccessControl.DropRole statement, Execution execution) {
        String tag = "DROP ROLE";
        execution.transaction().checkWritable(tag);
        for (Name name : statement.roles()) {
            if (statement.ifExists()
                    && execution
                            .authority()
                            .catalog()
                            .access()
                            .findRole(name.text())
                            .isEmpty()) {
                execution.session().notice(Notice.of("role \"" + name.text() + "\" does not exist, skipping"));
            } else {
                drop(find(name, execution), execution);
            }
        }
        return tag;
    }

    private static void drop(Role role, Execution execution) {
        checkManages(role, "drop", execution.authority());
        if (isInUse(role, execution)) {
            throw new SqlException(SqlState.OBJECT_IN_USE, "current user cannot be dropped");
        }
        if (role.isBuiltIn()) {
            throw new SqlException(
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop role " + role.name() + " because it is required by the database system");
        }
        Securables securables = new Securables(execution);
        execution.edit(catalog -> checkUnmentioned(role, catalog, securables));
        Grants.narrow(execution, access -> access.withoutRole(role.id()));
    }

    private static CatalogState checkUnmentioned(Role role, CatalogState catalog, Securables securables) {
        String dependants = catalog.access().acls().stream()
                .filter(acl -> acl.mentions(role.id()))
                .flatMap(acl -> securables
                        .describe(acl.object(), catalog)
                        .map(object -> (acl.owner() == role.id() ? "owner of " : "privileges for ") + object)
                        .stream())
                .collect(joining("\n"));
        if (!dependants.isEmpty()) {
            throw new SqlException(
                            SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                            "role \"" + role.name() + "\" cannot be dropped because some objects depend on it")
                    .withDetail(dependants);
        }
        return catalog;
    }

    private static boolean isInUse(Role role, Execution execution) {
        return role.id() == execution.authority().rights().role()
                || role.id() == execution.session().sessionRole();
    }

    private static void checkManages(Role role, String verb, Authority authority) {
        if (role.has(Attribute.SUPERUSER)) {
            authority.requireSuperuser(verb + " superusers");
        }
        if (!authority.isSuperuser()
                && !(authority.rights().has(Attribute.CREATEROLE)
                        && authority.rights().administers(role.id()))) {
            throw Authority.refusal("permission denied to " + verb + " role");
        }
    }

    public static String grant(AccessControl.GrantRole statement, Execution execution) {
        String tag = "GRANT ROLE";
        execution.transaction().checkWritable(tag);
        for (Role group : administered(statement.roles(), execution)) {
            for (Name name : statement.members()) {
                Role member = find(name, execution);
                Boolean isAdmin = member.groups().get(group.id());
                if (isAdmin != null && (isAdmin || !statement.withOption())) {
                    execution.session().notice(Notice.of(membership(member, "is already", group)));
                } else {
                    execution.editAccess(access -> joined(member, group, statement.withOption(), access));
                }
            }
        }
        return tag;
    }

    private static Access joined(Role member, Role group, boolean asAdmin, Access access) {
        if (access.rightsOf(group.id()).belongsTo(member.id())) {
            throw new SqlException(SqlState.INVALID_GRANT_OPERATION, membership(group, "is", member));
        }
        return access.with(access.role(member.id()).joining(group.id(), asAdmin));
    }

    public static String revoke(AccessControl.RevokeRole statement, Execution execution) {
        String tag = "REVOKE ROLE";
        execution.transaction().checkWritable(tag);
        for (Role group : administered(statement.roles(), execution)) {
            for (Name name : statement.members()) {
                Role member = find(name, execution);
                if (!member.groups().containsKey(group.id())) {
                    execution.session().notice(Notice.warning(SqlState.WARNING, membership(member, "is not", group)));
                }
                Grants.narrow(execution, access -> {
                    Role current = access.role(member.id());
                    boolean stays = statement.onlyOption() && current.groups().containsKey(group.id());
                    return access.with(stays ? current.joining(group.id(), false) : current.leaving(group.id()));
                });
            }
        }
        return tag;
    }

    private static List<Role> administered(List<Name> names, Execution execution) {
        List<Role> roles = names.stream().map(name -> find(name, execution)).toList();
        for (Role role : roles) {
            if (role.has(Attribute.SUPERUSER)) {
                execution.authority().requireSuperuser("alter superusers");
            }
            if (!execution.authority().rights().administers(role.id())) {
                throw Authority.refusal("must have admin option on role \"" + role.name() + "\"");
            }
        }
        return roles;
    }

    private static String membership(Role inner, String verb, Role outer) {
        return "role \"" + inner.name() + "\" " + verb + " a member of role \"" + outer.name() + "\"";
    }
}
