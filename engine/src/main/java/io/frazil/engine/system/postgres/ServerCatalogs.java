package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;

import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.engine.system.inventory.Oids;
import java.util.List;
import java.util.stream.Stream;

/** The relations that list the database, its schemas and its roles. Every role is a superuser. */
final class ServerCatalogs {
    private static final String HIDDEN_PASSWORD = "********";

    private ServerCatalogs() {}

    static List<Declaration<?>> all() {
        return List.of(
                databases(),
                tablespaces(),
                namespaces(),
                identities(),
                roles(),
                users(12_014, "pg_user"),
                users(12_005, "pg_shadow"));
    }

    /** The one database answers to any name, so it is listed under the name that the session gave. */
    private static Declaration<String> databases() {
        return catalog(
                        1262,
                        "pg_database",
                        inventory -> Stream.of(inventory.session().database()))
                .fixed("oid oid", Oids.DATABASE)
                .column("datname", name -> name)
                .fixed("datdba oid", Oids.ADMINISTRATOR)
                .fixed("encoding int4", Oids.UTF8_ENCODING)
                .fixed("datlocprovider char", "c")
                .fixed("datistemplate bool", false)
                .fixed("datallowconn bool", true)
                .fixed("datconnlimit int4", -1)
                .fixed("datfrozenxid xid, datminmxid xid", 0)
                .fixed("dattablespace oid", Oids.DEFAULT_TABLESPACE)
                .fixed("datcollate text", "C")
                .fixed("datctype text", "C.UTF-8")
                .nulls("daticulocale text, datcollversion text, datacl aclitem[]");
    }

    private static Declaration<String> tablespaces() {
        return catalog(1213, "pg_tablespace", inventory -> Stream.of("pg_default"))
                .fixed("oid oid", Oids.DEFAULT_TABLESPACE)
                .column("spcname", name -> name)
                .fixed("spcowner oid", Oids.ADMINISTRATOR)
                .nulls("spcacl aclitem[], spcoptions text[]");
    }

    private static Declaration<NamedObject> namespaces() {
        return catalog(Oids.PG_NAMESPACE, "pg_namespace", inventory -> inventory.schemas().stream())
                .column("oid oid", NamedObject::oid)
                .column("nspname", NamedObject::name)
                .fixed("nspowner oid", Oids.ADMINISTRATOR)
                .nulls("nspacl aclitem[]");
    }

    private static Declaration<NamedObject> identities() {
        return catalog(1260, "pg_authid", inventory -> inventory.roles().stream())
                .column("oid oid", NamedObject::oid)
                .with(ServerCatalogs::nameAndRights)
                .fixed("rolbypassrls bool", true)
                .fixed("rolconnlimit int4", -1)
                .nulls("rolpassword text, rolvaliduntil timestamptz");
    }

    private static Declaration<NamedObject> roles() {
        return catalog(12_000, "pg_roles", inventory -> inventory.roles().stream())
                .with(ServerCatalogs::nameAndRights)
                .fixed("rolconnlimit int4", -1)
                .fixed("rolpassword text", HIDDEN_PASSWORD)
                .nulls("rolvaliduntil timestamptz")
                .fixed("rolbypassrls bool", true)
                .nulls("rolconfig text[]")
                .column("oid oid", NamedObject::oid);
    }

    private static void nameAndRights(Declaration<NamedObject> roles) {
        roles.column("rolname", NamedObject::name)
                .fixed("rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool", true)
                .fixed("rolcanlogin bool, rolreplication bool", true);
    }

    private static Declaration<NamedObject> users(long oid, String name) {
        return catalog(oid, name, inventory -> inventory.roles().stream())
                .column("usename", NamedObject::name)
                .column("usesysid oid", NamedObject::oid)
                .fixed("usecreatedb bool, usesuper bool, userepl bool, usebypassrls bool", true)
                .fixed("passwd text", HIDDEN_PASSWORD)
                .nulls("valuntil timestamptz, useconfig text[]");
    }
}
