package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.catalog;

import io.frazil.engine.system.inventory.Attribute;
import io.frazil.engine.system.inventory.Description;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.Oids;
import io.frazil.engine.system.inventory.Relations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The system tables that tell what depends on a relation, and what has been said about an object. */
final class DependencyCatalogs {
    /** That an object in some system table needs a relation, or one column of it if {@code column} is not 0. */
    private record Dependency(long catalog, long object, long relation, int column, String type) {}

    private DependencyCatalogs() {}

    static List<Declaration<?>> all() {
        return List.of(rules(), dependencies(), descriptions());
    }

    private static Declaration<Relations.Rule> rules() {
        return catalog(
                        Oids.PG_REWRITE,
                        "pg_rewrite",
                        inventory -> inventory.relations().rules())
                .column("oid oid", Relations.Rule::oid)
                .fixed("rulename", "_RETURN")
                .column("ev_class oid", rule -> rule.view().oid())
                .fixed("ev_type char", "1")
                .fixed("ev_enabled char", "O")
                .fixed("is_instead bool", true)
                .nulls("ev_qual pg_node_tree")
                .column("ev_action pg_node_tree", rule -> rule.view().viewDefinition());
    }

    private static Declaration<Dependency> dependencies() {
        return catalog(2608, "pg_depend", inventory -> dependenciesOf(inventory.relations()))
                .column("classid oid", Dependency::catalog)
                .column("objid oid", Dependency::object)
                .fixed("objsubid int4", 0)
                .fixed("refclassid oid", Oids.PG_CLASS)
                .column("refobjid oid", Dependency::relation)
                .column("refobjsubid int4", Dependency::column)
                .column("deptype char", Dependency::type);
    }

    private static Stream<Dependency> dependenciesOf(Relations relations) {
        List<Dependency> found = new ArrayList<>();
        relations.rules().forEach(rule -> {
            found.add(new Dependency(Oids.PG_REWRITE, rule.oid(), rule.view().oid(), 0, "i"));
            found.addAll(onInputs(Oids.PG_REWRITE, rule.oid(), rule.view()));
        });
        relations
                .all()
                .filter(relation -> relation.kind() == ListedRelation.Kind.SINK)
                .forEach(sink -> found.addAll(onInputs(Oids.PG_CLASS, sink.oid(), sink)));
        relations
                .constraints()
                .forEach(constraint ->
                        found.addAll(onColumns(Oids.PG_CONSTRAINT, constraint.oid(), constraint.attributes())));
        relations
                .defaults()
                .forEach(value -> found.addAll(onColumns(Oids.PG_ATTRDEF, value.oid(), List.of(value.attribute()))));
        relations
                .indexes()
                .filter(index -> !index.uniqueness().isConstraint())
                .forEach(index ->
                        found.addAll(onColumns(Oids.PG_CLASS, index.relation().oid(), index.attributes())));
        relations.sequences().forEach(sequence -> {
            Attribute owner = sequence.owner();
            if (owner != null) {
                found.add(new Dependency(
                        Oids.PG_CLASS,
                        sequence.relation().oid(),
                        owner.relation().oid(),
                        owner.number(),
                        sequence.isOfIdentity() ? "i" : "a"));
            }
        });
        return found.stream();
    }

    private static List<Dependency> onInputs(long catalog, long object, ListedRelation reader) {
        return reader.entry().dependencies().stream()
                .sorted()
                .map(input -> new Dependency(catalog, object, input, 0, "n"))
                .toList();
    }

    private static List<Dependency> onColumns(long catalog, long object, List<Attribute> columns) {
        return columns.stream()
                .map(column -> new Dependency(catalog, object, column.relation().oid(), column.number(), "a"))
                .toList();
    }

    private static Declaration<Description> descriptions() {
        return catalog(2609, "pg_description", Inventory::descriptions)
                .column("objoid oid", Description::object)
                .column("classoid oid", Description::catalog)
                .column("objsubid int4", Description::column)
                .column("description text", Description::text);
    }
}
