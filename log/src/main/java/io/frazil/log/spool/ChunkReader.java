package io.frazil.log.spool;

import io.frazil.log.LogReader;
import org.jspecify.annotations.Nullable;

/** The chunks between two positions of a spool. */
public final class ChunkReader implements AutoCloseable {
    private final LogReader records;
    private final Chunk chunk = new Chunk();

    ChunkReader(LogReader records) {
        this.records = records;
    }

    /** The next chunk, which is valid until the next call, or null after the last. */
    public @Nullable Chunk next() {
        return records.next() ? chunk.read(records.record()) : null;
    }

    /** The position after the current chunk. */
    public long position() {
        return records.nextPosition();
    }

    @Override
    public void close() {
        records.close();
    }
}
