package io.frazil.engine.epoch;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Backfill;
import io.frazil.engine.pipeline.Changes;
import io.frazil.engine.pipeline.DeadLetters;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.pipeline.Pipeline;
import io.frazil.store.RelationVersion;
import io.frazil.store.TableWrites;
import io.frazil.store.UniqueKeys;
import io.frazil.store.WrittenKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers the commits of one epoch, refusing each that conflicts with what is stored or already admitted. */
final class Admission {
    private final Moment last;
    private final Pipeline pipeline;
    private final List<Changes> writes = new ArrayList<>();
    private final Map<Long, WrittenKeys> admitted = new HashMap<>();
    private CatalogState catalog;
    private long bytes;

    Admission(Moment last, Pipeline pipeline) {
        this.last = last;
        this.pipeline = pipeline;
        catalog = last.catalog();
    }

    List<Changes> writes() {
        return writes;
    }

    CatalogState catalog() {
        return catalog;
    }

    long bytes() {
        return bytes;
    }

    /** Adds a commit to the epoch, or throws and adds none of it. */
    void admit(Commit commit) {
        for (Changes changes : commit.writes()) {
            if (!DeadLetters.owns(changes.table())) {
                catalog.get(changes.table());
            }
        }
        commit.checked().forEach(this::checkNoConflict);
        CatalogState edited = commit.edit().apply(catalog);
        commit.preconditions().forEach(precondition -> precondition.check(pipeline, edited));
        Backfill filled = commit.filled();
        if (filled != null) {
            filled.attach(pipeline);
        }
        catalog = edited;
        commit.checked()
                .forEach((table, written) ->
                        admitted.computeIfAbsent(table, id -> new WrittenKeys()).add(written));
        for (Changes changes : commit.writes()) {
            // A transaction may have dropped a table after altering and writing it.
            if (DeadLetters.owns(changes.table())
                    || edited.find(changes.table()).isPresent()) {
                writes.add(changes);
                bytes += changes.bytes();
            }
        }
    }

    private boolean keepsUnique(TableWrites written) {
        for (Map.Entry<Long, UniqueKeys> unique : written.uniques().entrySet()) {
            if (catalog.find(unique.getKey()).isPresent()
                    && !unique.getValue().appliesTo(last.index(unique.getKey()))) {
                return false;
            }
        }
        return true;
    }

    private void checkNoConflict(long table, TableWrites written) {
        RelationVersion stored = last.table(table);
        WrittenKeys taken = admitted.get(table);
        if (!written.appliesTo(stored)
                || (written.hasRivalsIn(stored) && !keepsUnique(written))
                || (taken != null && taken.overlaps(written))) {
            throw new SqlException(
                            SqlState.SERIALIZATION_FAILURE, "could not serialize access due to concurrent update")
                    .withDetail("Another transaction changed the same rows of "
                            + catalog.get(table).describe() + ".")
                    .withHint("Run the transaction again.");
        }
    }
}
