package io.frazil.engine.statement.table;

import static java.util.stream.Collectors.toSet;

import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Scan;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.sql.parser.SqlParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the views and sinks that read some columns of a relation. */
final class ColumnReaders {
    private final CatalogEntry relation;
    private final Set<Integer> columns;

    /** Whether each plain view over the relation reads them. It takes planning, which the epoch loop must not do. */
    private final Map<CatalogEntry, Boolean> plainViews = new HashMap<>();

    ColumnReaders(CatalogEntry relation, Set<Integer> columns, Execution execution) {
        this.relation = relation;
        this.columns = columns;
        for (CatalogEntry entry : execution.catalog().all()) {
            if (entry.body() instanceof Body.PlainView view
                    && entry.dependencies().contains(relation.id())) {
                Plan plan = execution
                        .services()
                        .planner()
                        .query(
                                SqlParser.parseQuery(view.query()),
                                execution.names().within(entry),
                                List.of())
                        .body()
                        .plan();
                plainViews.put(entry, reads(plan));
            }
        }
    }

    /** The readers in {@code catalog}, with those that other transactions have yet to commit. */
    List<CatalogEntry> in(CatalogState catalog) {
        return catalog.all().stream().filter(this::reads).toList();
    }

    /** What goes with the columns: their readers, the sequences that they own, and all that depends on those. */
    List<CatalogEntry> withTheirDependants(CatalogState catalog) {
        List<CatalogEntry> found = new ArrayList<>(in(catalog));
        catalog.all().stream().filter(this::isOwnedSequence).forEach(found::add);
        found.addAll(catalog.dependants(found.stream().map(CatalogEntry::id).collect(toSet())));
        return found;
    }

    private boolean isOwnedSequence(CatalogEntry entry) {
        return entry.body() instanceof Body.FreeSequence sequence
                && entry.dependencies().contains(relation.id())
                && columns.contains(sequence.ownerColumn());
    }

    private boolean reads(CatalogEntry entry) {
        if (entry.body() instanceof Body.Computed computed) {
            return reads(computed.plan());
        }
        if (!(entry.body() instanceof Body.PlainView) || !entry.dependencies().contains(relation.id())) {
            return false;
        }
        Boolean known = plainViews.get(entry);
        if (known == null) {
            throw CatalogState.alteredConcurrently(entry);
        }
        return known;
    }

    private boolean reads(Plan plan) {
        return plan.nodes().stream()
                .anyMatch(node -> node instanceof Scan scan
                        && scan.relation() == relation.id()
                        && !Collections.disjoint(scan.columns(), columns));
    }
}
