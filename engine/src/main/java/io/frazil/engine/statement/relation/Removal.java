package io.frazil.engine.statement.relation;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.frazil.core.error.Notice;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.session.Execution;
import io.frazil.sql.catalog.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Takes relations out of the catalog, with what depends on them if CASCADE allows it. */
public final class Removal {
    private Removal() {}

    /** Removes some relations and, if {@code cascade} allows it, the {@code dependants} of {@code what} is dropped. */
    public static void remove(
            String what,
            Set<Long> ids,
            Function<CatalogState, List<CatalogEntry>> dependants,
            boolean cascade,
            Execution execution) {
        List<CatalogEntry> cascaded = withoutParts(dependants.apply(execution.catalog()));
        List<CatalogEntry> removed = new ArrayList<>(cascaded);
        ids.forEach(id -> removed.add(execution.catalog().get(id)));
        execution.edit(catalog -> {
            List<CatalogEntry> all = dependants.apply(catalog);
            List<CatalogEntry> found = withoutParts(all);
            if (!cascade && !found.isEmpty()) {
                throw stillNeeded(
                        what,
                        ids.size() > 1,
                        found.stream().map(CatalogEntry::describe).toList());
            }
            return catalog.without(idsOf(all)).without(ids);
        });
        cascaded.forEach(entry -> execution.session().notice(Notice.of("drop cascades to " + entry.describe())));
        Flush.beforeDrop(removed, execution);
    }

    public static SqlException stillNeeded(String what, boolean plural, List<String> dependants) {
        return new SqlException(
                        SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                        "cannot drop " + what + " because other objects depend on " + (plural ? "them" : "it"))
                .withDetail(dependants.stream()
                        .map(dependant -> dependant + " depends on " + what)
                        .collect(joining("\n")))
                .withHint("Use DROP ... CASCADE to drop the dependent objects too.");
    }

    /** An index or an owned sequence goes with its relation, unasked and unmentioned. */
    private static List<CatalogEntry> withoutParts(List<CatalogEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.kind() != Relation.Kind.INDEX)
                .filter(entry -> entry.kind() != Relation.Kind.SEQUENCE
                        || entry.dependencies().isEmpty())
                .toList();
    }

    public static Set<Long> idsOf(List<CatalogEntry> entries) {
        return entries.stream().map(CatalogEntry::id).collect(toSet());
    }
}
