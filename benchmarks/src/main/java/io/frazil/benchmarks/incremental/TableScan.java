package io.frazil.benchmarks.incremental;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.plan.Scan;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** Reads all the rows of a relation. */
final class TableScan implements BatchCursor {
    private final Tables.Rows rows;
    private final Scan scan;
    private final Workspace workspace;
    private final Batch batch;
    private int nextId;

    TableScan(Tables tables, Scan scan, BufferAllocator allocator) {
        this.scan = scan;
        rows = tables.rows(scan.relation());
        workspace = new Workspace(allocator);
        batch = workspace.newBatch(scan.types());
    }

    @Override
    public @Nullable Batch next() {
        batch.clear();
        while (nextId < rows.size() && !batch.isFull()) {
            rows.write(nextId++, scan, batch, 1);
        }
        return batch.isEmpty() ? null : batch;
    }

    @Override
    public void close() {
        workspace.close();
    }
}
