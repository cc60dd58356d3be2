package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.executor.state.ChunkSpool;
import org.jspecify.annotations.Nullable;

/** Rows kept in order, in memory or spilled, for readers that each go at their own pace. */
final class RowSpool implements BatchConsumer {
    /** Small, because the buffers that write and read a chunk are outside the budget, and every open query has them. */
    private static final int CHUNK_BYTES = 32 << 10;

    private final ChunkSpool chunks;
    private final Bytes encoded = new Bytes();

    RowSpool(ChunkSpool chunks) {
        this.chunks = chunks;
    }

    @Override
    public void accept(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            if (fillsChunk(batch, row)) {
                endChunk();
            }
        }
        endChunk();
    }

    /** Adds a row that is to go to disk whatever the budget, to a spool that takes no batches. */
    void spill(Batch rows, int row) {
        if (fillsChunk(rows, row)) {
            endChunk();
            chunks.evict();
        }
    }

    /** Makes all the rows given to {@link #spill} readable. */
    void endChunk() {
        if (!encoded.isEmpty()) {
            chunks.append(encoded);
            encoded.clear();
        }
    }

    private boolean fillsChunk(Batch rows, int row) {
        RowForm.write(rows, row, encoded.appendSignedVarint(rows.weight(row)));
        return encoded.length() >= CHUNK_BYTES;
    }

    boolean isEmpty() {
        return chunks.size() == 0;
    }

    /** Drops all rows. A reader must be rewound before it is used again. */
    void clear() {
        chunks.clear();
    }

    Reader newReader(Batch rows) {
        return new Reader(rows);
    }

    final class Reader {
        private final Batch rows;
        private final Bytes buffer = new Bytes();
        private final ByteReader chunk = new ByteReader();
        private int nextChunk;

        private Reader(Batch rows) {
            this.rows = rows;
        }

        /** The next rows, valid until the next call, or null if it has read all there are so far. */
        @Nullable
        Batch next() {
            rows.clear();
            while (!rows.isFull() && (chunk.hasRemaining() || nextChunk < chunks.size())) {
                if (!chunk.hasRemaining()) {
                    chunks.read(nextChunk++, buffer, chunk);
                }
                RowForm.readChanges(chunk, rows);
            }
            return rows.isEmpty() ? null : rows;
        }

        /** Hands on the next rows, or returns false if it has read all there are so far. */
        boolean pushNext(BatchConsumer output) {
            Batch next = next();
            if (next != null) {
                output.accept(next);
            }
            return next != null;
        }

        /** Starts again, after reading everything. */
        void rewind() {
            nextChunk = 0;
        }
    }
}
