package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.information;

import io.frazil.engine.access.Acl;
import io.frazil.engine.access.Rights;
import io.frazil.engine.access.Role;
import io.frazil.engine.access.Securable;
import io.frazil.engine.authority.Authority;
import io.frazil.engine.system.inventory.Attribute;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.ListedRelation.Kind;
import io.frazil.engine.system.inventory.Types;
import io.frazil.sql.catalog.Privilege;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The views of {@code information_schema} that list relations and their columns. Unlike PostgreSQL's, they have the
 * materialized views, which are what most users of a dashboard's table picker are looking for.
 */
final class InformationTables {

    private record Use(ListedRelation view, ListedRelation table) {}

    private record Grant(ListedRelation table, Acl.Grant grant) {}

    private InformationTables() {}

    static List<Declaration<?>> all() {
        return List.of(
                tables(),
                columns(),
                views(),
                uses(),
                grants(13_005, "table_privileges", false),
                grants(13_006, "role_table_grants", true));
    }

    /** Adds the three columns that name a relation. */
    static <R> void naming(Declaration<R> view, String prefix, Function<R, ListedRelation> relation) {
        view.database(prefix + "_catalog")
                .column(prefix + "_schema", row -> relation.apply(row).schema().name())
                .column(prefix + "_name", row -> relation.apply(row).name());
    }

    static String yesOrNo(boolean yes) {
        return yes ? "YES" : "NO";
    }

    private static Stream<ListedRelation> listed(Inventory inventory) {
        Rights rights = inventory.session().authority().rights();
        return inventory
                .relations()
                .all()
                .filter(relation -> relation.kind() != Kind.INDEX
                        && relation.kind() != Kind.SEQUENCE
                        && rights.hasAny(Securable.relation(relation.oid())));
    }

    private static Declaration<ListedRelation> tables() {
        return information(13_001, "tables", InformationTables::listed)
                .with(view -> naming(view, "table", relation -> relation))
                .column(
                        "table_type varchar",
                        relation -> relation.isTable()
                                ? "BASE TABLE"
                                : relation.kind().name().replace('_', ' '))
                .nulls("self_referencing_column_name, reference_generation varchar")
                .nulls("user_defined_type_catalog, user_defined_type_schema, user_defined_type_name")
                .column("is_insertable_into varchar", relation -> yesOrNo(relation.isWritable()))
                .fixed("is_typed varchar", "NO")
                .nulls("commit_action varchar");
    }

    private static Declaration<Attribute> columns() {
        return information(
                        13_002,
                        "columns",
                        inventory -> listed(inventory).flatMap(relation -> relation.attributes().stream()))
                .with(view -> naming(view, "table", Attribute::relation))
                .column("column_name", Attribute::name)
                .column("ordinal_position int4", Attribute::number)
                .column("column_default varchar", column -> column.isGenerated() ? null : column.expression())
                .column(
                        "is_nullable varchar",
                        column -> yesOrNo(!column.definition().notNull()))
                .column(
                        "data_type varchar",
                        column -> TypeMeasures.dataType(column.type().oid()))
                .column("character_maximum_length int4", column -> TypeMeasures.characters(column.type()))
                .column("character_octet_length int4", column -> TypeMeasures.octets(column.type()))
                .column("numeric_precision int4", column -> TypeMeasures.precision(column.type()))
                .column("numeric_precision_radix int4", column -> TypeMeasures.radix(column.type()))
                .column("numeric_scale int4", column -> TypeMeasures.scale(column.type()))
                .column("datetime_precision int4", column -> TypeMeasures.fractionalDigits(column.type()))
                .nulls("interval_type varchar, interval_precision int4")
                .nulls("character_set_catalog, character_set_schema, character_set_name")
                .nulls(
                        "collation_catalog, collation_schema, collation_name, domain_catalog, domain_schema, domain_name")
                .database("udt_catalog")
                .fixed("udt_schema", "pg_catalog")
                .column("udt_name", column -> Types.of(column.type()).name())
                .nulls("scope_catalog, scope_schema, scope_name, maximum_cardinality int4")
                .column("dtd_identifier", column -> Integer.toString(column.number()))
                .fixed("is_self_referencing varchar", "NO")
                .column(
                        "is_identity varchar",
                        attribute -> yesOrNo(attribute.definition().isIdentity()))
                .column(
                        "identity_generation varchar",
                        attribute -> !attribute.definition().isIdentity()
                                ? null
                                : attribute.definition().isGeneratedAlways() ? "ALWAYS" : "BY DEFAULT")
                .nulls("identity_start varchar, identity_increment varchar")
                .nulls("identity_maximum varchar, identity_minimum varchar")
                .fixed("identity_cycle varchar", "NO")
                .column("is_generated varchar", column -> column.isGenerated() ? "ALWAYS" : "NEVER")
                .column("generation_expression varchar", column -> column.isGenerated() ? column.expression() : null)
                .column(
                        "is_updatable varchar",
                        column -> yesOrNo(column.relation().isWritable()));
    }

    private static Declaration<ListedRelation> views() {
        return information(
                        13_003,
                        "views",
                        inventory -> listed(inventory).filter(relation -> relation.kind() == Kind.VIEW))
                .with(view -> naming(view, "table", relation -> relation))
                .column("view_definition varchar", ListedRelation::viewDefinition)
                .fixed("check_option varchar", "NONE")
                .fixed("is_updatable varchar, is_insertable_into varchar, is_trigger_updatable varchar", "NO")
                .fixed("is_trigger_deletable varchar, is_trigger_insertable_into varchar", "NO");
    }

    private static Declaration<Use> uses() {
        return information(
                        13_004,
                        "view_table_usage",
                        inventory -> listed(inventory)
                                .filter(ListedRelation::hasQuery)
                                .flatMap(view -> view.entry().dependencies().stream()
                                        .sorted()
                                        .flatMap(id -> inventory.relations().find(id).stream())
                                        .map(table -> new Use(view, table))))
                .with(view -> naming(view, "view", Use::view))
                .with(view -> naming(view, "table", Use::table));
    }

    /** A role sees the grants that it has made or holds and, unless {@code ownOnly}, those to PUBLIC. */
    private static Declaration<Grant> grants(long oid, String name, boolean ownOnly) {
        return information(
                        oid, name, inventory -> listed(inventory).flatMap(table -> grantsOn(table, ownOnly, inventory)))
                .lookup("grantor", (inventory, row) -> inventory.roles().nameOf(row.grant.grantor()))
                .lookup("grantee", (inventory, row) -> inventory.roles().nameOf(row.grant.grantee()))
                .with(view -> naming(view, "table", Grant::table))
                .column("privilege_type varchar", row -> row.grant.privilege().name())
                .lookup(
                        "is_grantable varchar",
                        (inventory, row) ->
                                yesOrNo(row.grant.grantable() || row.grant.grantee() == inventory.ownerOf(row.table)))
                .column("with_hierarchy varchar", row -> yesOrNo(row.grant.privilege() == Privilege.SELECT));
    }

    private static Stream<Grant> grantsOn(ListedRelation table, boolean ownOnly, Inventory inventory) {
        Authority authority = inventory.session().authority();
        return authority.acl(table.entry()).grants().stream()
                .filter(grant -> authority.rights().hasPrivilegesOf(grant.grantor())
                        || (grant.grantee() == Role.PUBLIC
                                ? !ownOnly
                                : authority.rights().hasPrivilegesOf(grant.grantee())))
                .map(grant -> new Grant(table, grant));
    }
}
