package io.frazil.log.spool;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import org.jspecify.annotations.Nullable;

/** Some columns of spooled rows, a chunk to a batch. */
public final class TailCursor implements BatchCursor {
    private final ChunkReader chunks;
    private final int[] columns;
    private final Batch batch;

    /** Takes over {@code chunks}, and borrows {@code batch} to fill. No column may be named twice. */
    public TailCursor(ChunkReader chunks, int[] columns, Batch batch) {
        this.chunks = chunks;
        this.columns = columns;
        this.batch = batch;
    }

    @Override
    public @Nullable Batch next() {
        Chunk chunk = chunks.next();
        if (chunk == null) {
            return null;
        }
        batch.clear();
        for (int i = 0; i < columns.length; i++) {
            ByteReader values = chunk.column(columns[i]);
            Column target = batch.column(i);
            for (int row = 0; row < chunk.rows(); row++) {
                RowForm.read(values, target);
            }
        }
        for (int row = 0; row < chunk.rows(); row++) {
            batch.endRow(1);
        }
        return batch;
    }

    @Override
    public void close() {
        chunks.close();
    }
}
