package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import org.jspecify.annotations.Nullable;

/** Rows without columns, which need only be counted, as one row of that weight. */
public final class BareRows implements BatchCursor {
    private final Batch batch;
    private long rows;

    /** Borrows {@code batch} to fill. */
    public BareRows(long rows, Batch batch) {
        this.rows = rows;
        this.batch = batch;
    }

    @Override
    public @Nullable Batch next() {
        if (rows == 0) {
            return null;
        }
        batch.clear();
        batch.endRow(rows);
        rows = 0;
        return batch;
    }

    @Override
    public void close() {}
}
