package io.frazil.engine.statement.relation;

import static java.util.Objects.requireNonNull;

import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Plan;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.Naming;
import io.frazil.engine.session.Execution;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.Definition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Plans a materialized view again from its stored query, so that the views it reads need have no key and may take rows back. */
final class Replanning {
    private Replanning() {}

    /** A successor with the same rows. There is none for a sink, or if the rows depend on when the input came. */
    static Optional<CatalogEntry> successorOf(CatalogEntry entry, Execution execution) {
        if (!(entry.body() instanceof Body.MaterializedView view)
                || view.plan().nodes().stream()
                        .anyMatch(node -> node instanceof Lookup || node instanceof Forgetting)) {
            return Optional.empty();
        }
        var statement = (Definition.CreateMaterializedView)
                SqlParser.parse(entry.statement()).get(0).tree();
        Plan plan = Filling.plan(
                        statement.query().tree(),
                        statement.emitOnWindowClose(),
                        statement.options(),
                        execution.names().replanning(entry, view.plan().zone()),
                        execution)
                .body()
                .plan();
        Layout layout = Layout.of(
                entry.layout().columns().stream().map(ColumnDefinition::field).toList(),
                plan.keyed() ? plan.key() : List.of());
        long id = execution.services().loop().identifiers().newRelation();
        Map<Long, Naming> namings = new TreeMap<>(entry.namings());
        namings.put(id, requireNonNull(namings.remove(entry.id())));
        CatalogEntry successor = new CatalogEntry(
                id,
                entry.schema(),
                entry.name(),
                layout,
                entry.statement(),
                entry.dependencies(),
                new Body.MaterializedView(plan, view.skipsErrors()),
                namings,
                id,
                entry.changeRetention());
        return Optional.of(execution.services().json().asStored(successor));
    }
}
