package io.frazil.engine.system.postgres;

import static io.frazil.engine.system.postgres.Declaration.information;
import static io.frazil.engine.system.postgres.InformationTables.naming;

import io.frazil.engine.system.inventory.Attribute;
import io.frazil.engine.system.inventory.Constraint;
import io.frazil.engine.system.inventory.Inventory;
import io.frazil.engine.system.inventory.ListedRelation;
import io.frazil.engine.system.inventory.Relations;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of {@code information_schema} that list constraints. To the standard, NOT NULL is a check. */
final class InformationConstraints {
    /** A constraint, whose {@code check} is null if it is a key. */
    private record Rule(
            String name,
            ListedRelation table,
            Constraint.Kind kind,
            @Nullable String check) {
        static Rule of(Constraint constraint) {
            return new Rule(
                    constraint.name(),
                    constraint.table(),
                    constraint.kind(),
                    constraint.isKey() ? null : "((" + constraint.condition() + "))");
        }

        static Rule notNull(Attribute column) {
            ListedRelation table = column.relation();
            String name = table.schema().oid() + "_" + table.oid() + "_" + column.number() + "_not_null";
            return new Rule(name, table, Constraint.Kind.CHECK, column.name() + " IS NOT NULL");
        }
    }

    private record Use(Rule rule, Attribute column, int position) {}

    private InformationConstraints() {}

    static List<Declaration<?>> all() {
        return List.of(constraints(), checks(), keyColumns(), columnUses(), tableUses());
    }

    private static <R> void identifying(Declaration<R> view, Function<R, Rule> rule) {
        view.database("constraint_catalog")
                .column(
                        "constraint_schema",
                        row -> rule.apply(row).table().schema().name())
                .column("constraint_name", row -> rule.apply(row).name());
    }

    private static Stream<Rule> rules(Inventory inventory) {
        Relations relations = inventory.relations();
        return Stream.concat(
                relations.constraints().map(Rule::of),
                relations
                        .attributes()
                        .filter(column -> column.relation().isTable()
                                && column.definition().notNull())
                        .map(Rule::notNull));
    }

    private static Stream<Use> uses(Inventory inventory) {
        return inventory
                .relations()
                .constraints()
                .flatMap(constraint -> IntStream.range(
                                0, constraint.attributes().size())
                        .mapToObj(index -> new Use(
                                Rule.of(constraint), constraint.attributes().get(index), index + 1)));
    }

    private static Declaration<Rule> constraints() {
        return information(13_010, "table_constraints", InformationConstraints::rules)
                .with(view -> identifying(view, rule -> rule))
                .with(view -> naming(view, "table", Rule::table))
                .column("constraint_type varchar", rule -> rule.kind().keywords())
                .fixed("is_deferrable varchar, initially_deferred varchar", "NO")
                .fixed("enforced varchar", "YES")
                .nulls("nulls_distinct varchar");
    }

    private static Declaration<Rule> checks() {
        return information(
                        13_011,
                        "check_constraints",
                        inventory -> rules(inventory).filter(rule -> rule.check() != null))
                .with(view -> identifying(view, rule -> rule))
                .column("check_clause varchar", Rule::check);
    }

    private static Declaration<Use> keyColumns() {
        return information(
                        13_012,
                        "key_column_usage",
                        inventory -> uses(inventory).filter(use -> use.rule().check() == null))
                .with(view -> identifying(view, Use::rule))
                .with(view -> naming(view, "table", use -> use.rule().table()))
                .column("column_name", use -> use.column().name())
                .column("ordinal_position int4", Use::position)
                .nulls("position_in_unique_constraint int4");
    }

    private static Declaration<Use> columnUses() {
        return information(13_013, "constraint_column_usage", InformationConstraints::uses)
                .with(view -> naming(view, "table", use -> use.rule().table()))
                .column("column_name", use -> use.column().name())
                .with(view -> identifying(view, Use::rule));
    }

    private static Declaration<Rule> tableUses() {
        return information(
                        13_014,
                        "constraint_table_usage",
                        inventory -> rules(inventory).filter(rule -> rule.check() == null))
                .with(view -> naming(view, "table", Rule::table))
                .with(view -> identifying(view, rule -> rule));
    }
}
