package io.frazil.engine.session;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import io.frazil.store.TableWrites;
import io.frazil.store.UniqueKeys;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/** Brings a transaction's writes under the unique indexes of their table. */
public final class UniqueIndexes {
    private static final int CHUNK_BYTES = 64 << 10;

    private UniqueIndexes() {}

    /** Refuses a new unique index if its table has repeated values. Any other write to the table is then a conflict. */
    public static void checkNew(CatalogEntry table, CatalogEntry index, Execution execution) {
        execution.releaseMoment();
        Moment moment = execution.moment();
        TableWrites writes = execution.transaction().writesTo(table.relation(), moment, true);
        writes.relyOnWhole(moment.table(table.id()));
        try (Workspace workspace = new Workspace(execution.allocator())) {
            Batch held = workspace.newBatch(index.layout().types());
            if (requireNonNull(writes.uniques().get(index.id())).findRepeated(moment.index(index.id()), held)) {
                throw new Violations(
                                table.relation(), execution.session().settings().zone())
                        .repeated(index, held);
            }
        }
    }

    /** Makes {@code writes} follow just the unique indexes that {@code catalog} has, and checks them against new ones. */
    static void follow(
            CatalogEntry table,
            TableWrites writes,
            CatalogState catalog,
            Moment moment,
            BufferAllocator allocator,
            Runnable account) {
        List<CatalogEntry> indexes = catalog.uniqueIndexesOf(table.id());
        for (CatalogEntry index : indexes) {
            if (writes.uniques().containsKey(index.id())) {
                continue;
            }
            UniqueKeys keys = writes.follow(index.id(), ((Body.Index) index.body()).layout());
            try (Workspace workspace = new Workspace(allocator)) {
                Batch rows = workspace.newBatch(table.layout().types());
                writes.forEachChunk(CHUNK_BYTES, chunk -> {
                    for (ByteReader in = new ByteReader().reset(chunk); in.hasRemaining(); ) {
                        RowForm.readChanges(in, rows);
                        rows.drainTo(changes -> add(changes, keys, table, index, moment));
                    }
                });
            }
            account.run();
        }
        if (writes.uniques().size() > indexes.size()) {
            writes.followOnly(indexes.stream().map(CatalogEntry::id).collect(toSet()));
        }
    }

    private static void add(Batch changes, UniqueKeys keys, CatalogEntry table, CatalogEntry index, Moment moment) {
        for (int row = 0; row < changes.size(); row++) {
            if (changes.weight(row) < 0) {
                continue;
            }
            if (keys.holder(changes, row, moment.index(index.id())) != null) {
                throw new Violations(table.relation(), ZoneOffset.UTC).duplicate(index, changes, row);
            }
            keys.record(changes, row, 1);
        }
    }
}
