package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;

import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.ListedIndex;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.ListedRelation.Kind;
import java.util.List;
import java.util.function.Predicate;

/** The views of {@code pg_catalog} that list relations by name. */
final class RelationViews {

    private RelationViews() {}

    static List<Declaration<?>> all() {
        return List.of(
                tables(),
                views(),
                materializedViews(),
                indexes(),
                statistics(12_146, "pg_stat_all_tables", relation -> true),
                statistics(12_161, "pg_stat_user_tables", relation -> !relation.isSystem()));
    }

    private static Declaration<ListedRelation> listing(long oid, String name, Predicate<ListedRelation> listed) {
        return catalog(oid, name, inventory -> inventory.relations().all().filter(listed));
    }

    private static String owner(Inventory inventory, ListedRelation relation) {
        return inventory.roles().nameOf(inventory.ownerOf(relation));
    }

    private static Declaration<ListedRelation> tables() {
        return listing(12_033, "pg_tables", ListedRelation::isTable)
                .column("schemaname", relation -> relation.schema().name())
                .column("tablename", ListedRelation::name)
                .lookup("tableowner", RelationViews::owner)
                .nulls("tablespace")
                .lookup(
                        "hasindexes bool",
                        (inventory, relation) -> inventory.relations().hasIndex(relation))
                .fixed("hasrules bool, hastriggers bool, rowsecurity bool", false);
    }

    private static Declaration<ListedRelation> views() {
        return listing(12_028, "pg_views", relation -> relation.kind() == Kind.VIEW)
                .column("schemaname", relation -> relation.schema().name())
                .column("viewname", ListedRelation::name)
                .lookup("viewowner", RelationViews::owner)
                .column("definition text", ListedRelation::viewDefinition);
    }

    private static Declaration<ListedRelation> materializedViews() {
        return listing(12_038, "pg_matviews", relation -> relation.kind() == Kind.MATERIALIZED_VIEW)
                .column("schemaname", relation -> relation.schema().name())
                .column("matviewname", ListedRelation::name)
                .lookup("matviewowner", RelationViews::owner)
                .nulls("tablespace")
                .lookup(
                        "hasindexes bool",
                        (inventory, relation) -> inventory.relations().hasIndex(relation))
                .fixed("ispopulated bool", true)
                .column("definition text", ListedRelation::viewDefinition);
    }

    private static Declaration<ListedIndex> indexes() {
        return catalog(12_043, "pg_indexes", inventory -> inventory.relations().indexes())
                .column("schemaname", index -> index.table().schema().name())
                .column("tablename", index -> index.table().name())
                .column("indexname", index -> index.relation().name())
                .nulls("tablespace")
                .column("indexdef text", index -> index.definition(index.table().qualifiedName()));
    }

    /** What Frazil does not count is null. */
    private static Declaration<ListedRelation> statistics(long oid, String name, Predicate<ListedRelation> listed) {
        return listing(
                        oid,
                        name,
                        listed.and(relation -> relation.isTable() || relation.kind() == Kind.MATERIALIZED_VIEW))
                .column("relid oid", ListedRelation::oid)
                .column("schemaname", relation -> relation.schema().name())
                .column("relname", ListedRelation::name)
                .nulls("seq_scan int8, seq_tup_read int8, idx_scan int8, idx_tup_fetch int8")
                .nulls("n_tup_ins int8, n_tup_upd int8, n_tup_del int8, n_tup_hot_upd int8")
                .lookup(
                        "n_live_tup int8",
                        (inventory, relation) -> Math.max(0, inventory.sizes().rows(relation)))
                .fixed("n_dead_tup int8", 0)
                .nulls("n_mod_since_analyze int8, n_ins_since_vacuum int8, last_vacuum timestamptz")
                .nulls("last_autovacuum timestamptz, last_analyze timestamptz, last_autoanalyze timestamptz")
                .fixed("vacuum_count int8, autovacuum_count int8, analyze_count int8, autoanalyze_count int8", 0);
    }
}
