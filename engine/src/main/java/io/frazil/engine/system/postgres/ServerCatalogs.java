package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;

import io.frazil.engine.access.Securable;
import io.frazil.engine.system.inventory.NamedObject;
import io.frazil.engine.system.inventory.Oids;
import java.util.List;
import java.util.stream.Stream;

/** The relations that list the database and its schemas. */
final class ServerCatalogs {

    private ServerCatalogs() {}

    static List<Declaration<?>> all() {
        return List.of(databases(), tablespaces(), namespaces());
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
                .nulls("daticulocale text, datcollversion text")
                .lookup(
                        "datacl aclitem[]",
                        (inventory, name) -> inventory.roles().itemsOf(Securable.DATABASE));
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
                .lookup(
                        "nspowner oid",
                        (inventory, schema) -> inventory.roles().ownerOf(Securable.schema(schema.name())))
                .lookup(
                        "nspacl aclitem[]",
                        (inventory, schema) -> inventory.roles().itemsOf(Securable.schema(schema.name())));
    }
}
