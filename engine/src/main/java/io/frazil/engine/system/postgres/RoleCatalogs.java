package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;

import io.frazil.core.option.Concealment;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Role.Attribute;
import io.frazil.engine.system.inventory.Inventory;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The relations that list roles and their members. None of them shows a verifier, even to a superuser. */
final class RoleCatalogs {
    private record Membership(long group, long member, boolean admin) {}

    private RoleCatalogs() {}

    static List<Declaration<?>> all() {
        return List.of(identities(), roles(), users(12_014, "pg_user"), users(12_005, "pg_shadow"), members());
    }

    private static Stream<Role> listed(Inventory inventory) {
        return inventory.roles().all().stream();
    }

    private static @Nullable String password(Role role) {
        return role.password() == null ? null : Concealment.MASK;
    }

    private static Declaration<Role> identities() {
        return catalog(1260, "pg_authid", RoleCatalogs::listed)
                .column("oid oid", Role::id)
                .with(RoleCatalogs::nameAndRights)
                .column("rolbypassrls bool", role -> role.has(Attribute.BYPASSRLS))
                .column("rolconnlimit int4", Role::connectionLimit)
                .column("rolpassword text", RoleCatalogs::password)
                .column("rolvaliduntil timestamptz", Role::validUntil);
    }

    private static Declaration<Role> roles() {
        return catalog(12_000, "pg_roles", RoleCatalogs::listed)
                .with(RoleCatalogs::nameAndRights)
                .column("rolconnlimit int4", Role::connectionLimit)
                .fixed("rolpassword text", Concealment.MASK)
                .column("rolvaliduntil timestamptz", Role::validUntil)
                .column("rolbypassrls bool", role -> role.has(Attribute.BYPASSRLS))
                .nulls("rolconfig text[]")
                .column("oid oid", Role::id);
    }

    private static void nameAndRights(Declaration<Role> roles) {
        roles.column("rolname", Role::name)
                .column("rolsuper bool", role -> role.has(Attribute.SUPERUSER))
                .column("rolinherit bool", role -> role.has(Attribute.INHERIT))
                .column("rolcreaterole bool", role -> role.has(Attribute.CREATEROLE))
                .column("rolcreatedb bool", role -> role.has(Attribute.CREATEDB))
                .column("rolcanlogin bool", role -> role.has(Attribute.LOGIN))
                .column("rolreplication bool", role -> role.has(Attribute.REPLICATION));
    }

    private static Declaration<Role> users(long oid, String name) {
        return catalog(oid, name, inventory -> listed(inventory).filter(role -> role.has(Attribute.LOGIN)))
                .column("usename", Role::name)
                .column("usesysid oid", Role::id)
                .column("usecreatedb bool", role -> role.has(Attribute.CREATEDB))
                .column("usesuper bool", role -> role.has(Attribute.SUPERUSER))
                .column("userepl bool", role -> role.has(Attribute.REPLICATION))
                .column("usebypassrls bool", role -> role.has(Attribute.BYPASSRLS))
                .column("passwd text", role -> name.equals("pg_user") ? Concealment.MASK : password(role))
                .column("valuntil timestamptz", Role::validUntil)
                .nulls("useconfig text[]");
    }

    private static Declaration<Membership> members() {
        return catalog(
                        1261,
                        "pg_auth_members",
                        inventory -> listed(inventory)
                                .flatMap(role -> role.groups().entrySet().stream()
                                        .map(group -> new Membership(group.getKey(), role.id(), group.getValue()))))
                .column("roleid oid", Membership::group)
                .column("member oid", Membership::member)
                .fixed("grantor oid", Role.ADMINISTRATOR)
                .column("admin_option bool", Membership::admin);
    }
}
