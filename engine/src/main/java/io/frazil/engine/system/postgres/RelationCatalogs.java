package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;

import io.frazil.engine.access.Securable;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.system.inventory.Attribute;
import io.frazil.engine.system.inventory.Constraint;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.ListedIndex;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.ListedRelation.Kind;
import io.frazil.engine.system.inventory.ListedType;
import io.frazil.engine.system.inventory.Oids;
import io.frazil.engine.system.inventory.Relations;
import io.frazil.engine.system.inventory.Types;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The system tables that list relations and their parts. */
final class RelationCatalogs {
    private static final int PAGE_BYTES = 8192;

    private RelationCatalogs() {}

    static List<Declaration<?>> all() {
        return List.of(classes(), attributes(), defaults(), indexes(), constraints(), accessMethods());
    }

    private static Declaration<ListedRelation> classes() {
        return catalog(
                        Oids.PG_CLASS,
                        "pg_class",
                        inventory -> inventory.relations().all())
                .column("oid oid", ListedRelation::oid)
                .column("relname", ListedRelation::name)
                .column("relnamespace oid", relation -> relation.schema().oid())
                .fixed("reltype oid, reloftype oid", 0)
                .lookup("relowner oid", Inventory::ownerOf)
                .column("relam oid", relation -> relation.kind().method().oid())
                .fixed("relfilenode oid, reltablespace oid", 0)
                .lookup(
                        "relpages int4",
                        (inventory, relation) ->
                                Math.min(Integer.MAX_VALUE, inventory.sizes().bytes(relation) / PAGE_BYTES))
                .lookup("reltuples float4", (inventory, relation) ->
                        (float) inventory.sizes().rows(relation))
                .fixed("relallvisible int4, reltoastrelid oid", 0)
                .lookup(
                        "relhasindex bool",
                        (inventory, relation) -> inventory.relations().hasIndex(relation))
                .fixed("relisshared bool", false)
                .column(
                        "relpersistence char",
                        relation -> CatalogState.isTemporary(relation.schema().name()) ? "t" : "p")
                .column("relkind char", relation -> relation.kind().code())
                .column("relnatts int2", relation -> relation.attributes().size())
                .column("relchecks int2", relation -> relation.layout().checks().size())
                .column("relhasrules bool", ListedRelation::hasQuery)
                .fixed("relhastriggers bool, relhassubclass bool, relrowsecurity bool, relforcerowsecurity bool", false)
                .fixed("relispopulated bool", true)
                .column(
                        "relreplident char",
                        relation -> relation.isSystem() || relation.kind() == Kind.VIEW || relation.kind() == Kind.INDEX
                                ? "n"
                                : "d")
                .fixed("relispartition bool", false)
                .fixed("relrewrite oid, relfrozenxid xid, relminmxid xid", 0)
                .lookup(
                        "relacl aclitem[]",
                        (inventory, relation) -> inventory.roles().itemsOf(Securable.relation(relation.oid())))
                .nulls("reloptions text[], relpartbound pg_node_tree");
    }

    private static Declaration<Attribute> attributes() {
        return catalog(1249, "pg_attribute", inventory -> inventory.relations().attributes())
                .column("attrelid oid", attribute -> attribute.relation().oid())
                .column("attname", Attribute::name)
                .column("atttypid oid", attribute -> typeOf(attribute).oid())
                .fixed("attstattarget int4", -1)
                .column("attlen int2", attribute -> typeOf(attribute).length())
                .column("attnum int2", Attribute::number)
                .column("attndims int4", attribute -> typeOf(attribute).isArray() ? 1 : 0)
                .fixed("attcacheoff int4", -1)
                .column("atttypmod int4", attribute -> attribute.type().modifier())
                .column("attbyval bool", attribute -> typeOf(attribute).isByValue())
                .column("attalign char", attribute -> typeOf(attribute).alignment())
                .column("attstorage char", attribute -> typeOf(attribute).storage())
                .fixed("attcompression char", "")
                .column("attnotnull bool", attribute -> attribute.definition().notNull())
                .column("atthasdef bool", attribute -> attribute.expression() != null)
                .fixed("atthasmissing bool", false)
                .column(
                        "attidentity char",
                        attribute -> !attribute.definition().isIdentity()
                                ? ""
                                : attribute.definition().isGeneratedAlways() ? "a" : "d")
                .column("attgenerated char", attribute -> attribute.isGenerated() ? "s" : "")
                .fixed("attisdropped bool", false)
                .fixed("attislocal bool", true)
                .fixed("attinhcount int4", 0)
                .column("attcollation oid", attribute -> typeOf(attribute).collation())
                .nulls("attacl aclitem[], attoptions text[], attfdwoptions text[], attmissingval text[]");
    }

    private static Declaration<Relations.Default> defaults() {
        return catalog(
                        Oids.PG_ATTRDEF,
                        "pg_attrdef",
                        inventory -> inventory.relations().defaults())
                .column("oid oid", Relations.Default::oid)
                .column("adrelid oid", row -> row.attribute().relation().oid())
                .column("adnum int2", row -> row.attribute().number())
                .column("adbin pg_node_tree", row -> row.attribute().expression());
    }

    private static Declaration<ListedIndex> indexes() {
        return catalog(2610, "pg_index", inventory -> inventory.relations().indexes())
                .column("indexrelid oid", index -> index.relation().oid())
                .column("indrelid oid", index -> index.table().oid())
                .column("indnatts int2", index -> index.attributes().size())
                .column("indnkeyatts int2", index -> index.keys().size())
                .column("indisunique bool", ListedIndex::unique)
                .fixed("indnullsnotdistinct bool", false)
                .column("indisprimary bool", ListedIndex::primary)
                .fixed("indisexclusion bool", false)
                .fixed("indimmediate bool", true)
                .fixed("indisclustered bool", false)
                .fixed("indisvalid bool", true)
                .fixed("indcheckxmin bool", false)
                .fixed("indisready bool, indislive bool", true)
                .fixed("indisreplident bool", false)
                .column("indkey int2vector", index -> numbers(index.attributes()))
                .column(
                        "indcollation oidvector",
                        index -> eachKey(index, key -> typeOf(key.attribute()).collation()))
                .column("indclass oidvector", index -> eachKey(index, key -> 0))
                .column("indoption int2vector", index -> eachKey(index, ListedIndex.Key::options))
                .nulls("indexprs pg_node_tree, indpred pg_node_tree");
    }

    private static Declaration<Constraint> constraints() {
        return catalog(
                        Oids.PG_CONSTRAINT,
                        "pg_constraint",
                        inventory -> inventory.relations().constraints())
                .column("oid oid", Constraint::oid)
                .column("conname", Constraint::name)
                .column(
                        "connamespace oid",
                        constraint -> constraint.table().schema().oid())
                .column("contype char", constraint -> constraint.kind().code())
                .fixed("condeferrable bool, condeferred bool", false)
                .fixed("convalidated bool", true)
                .column("conrelid oid", constraint -> constraint.table().oid())
                .fixed("contypid oid", 0)
                .column("conindid oid", Constraint::index)
                .fixed("conparentid oid, confrelid oid", 0)
                .fixed("confupdtype char, confdeltype char, confmatchtype char", " ")
                .fixed("conislocal bool", true)
                .fixed("coninhcount int4", 0)
                .column("connoinherit bool", Constraint::isKey)
                .column("conkey int2[]", constraint -> numbers(constraint.attributes()))
                .nulls("confkey int2[], conpfeqop oid[], conppeqop oid[], conffeqop oid[], confdelsetcols int2[]")
                .nulls("conexclop oid[]")
                .column("conbin pg_node_tree", Constraint::condition);
    }

    private static Declaration<Kind> accessMethods() {
        return catalog(2601, "pg_am", inventory -> Stream.of(Kind.TABLE, Kind.INDEX, Kind.SOURCE, Kind.SINK))
                .column("oid oid", kind -> kind.method().oid())
                .column("amname", kind -> kind.method().name())
                .fixed("amhandler regproc", FunctionCatalogs.NO_FUNCTION)
                .column("amtype char", kind -> kind == Kind.INDEX ? "i" : "t");
    }

    private static ListedType typeOf(Attribute attribute) {
        return Types.of(attribute.type());
    }

    private static List<Integer> numbers(List<Attribute> attributes) {
        return attributes.stream().map(Attribute::number).toList();
    }

    private static List<Number> eachKey(ListedIndex index, Function<ListedIndex.Key, Number> value) {
        return index.keys().stream().map(value).toList();
    }
}
