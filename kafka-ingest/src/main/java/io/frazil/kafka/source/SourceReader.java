package io.frazil.kafka.source;

import io.frazil.core.batch.Batch;
import org.jspecify.annotations.Nullable;

/** Decodes ranges of a feed, one after another, for one thread at a time. Keep it: its buffers are reused. */
public interface SourceReader extends AutoCloseable {
    /** Keeps a copy of each record from now on, so that it can be {@linkplain DecodedBatch#reject rejected}. */
    void keepRecords();

    /**
     * Decodes the copy of a whole record. The result is valid until the next call.
     *
     * @param knownAt an offset of the partition that has been read. The schemas that count there count for the copy
     */
    DecodedBatch reread(int partition, long offset, SentRecord sent, long knownAt);

    /** Turns to a range of offsets, which must end at or before the durable end. */
    void seek(int partition, long from, long to);

    /** The next records of the range in offset order, valid until the next call; or null after the last. */
    @Nullable
    default DecodedBatch next() {
        return next(Batch.FULL_ROWS);
    }

    /** As {@link #next()}, with at most this many records, and about as many kilobytes of them. */
    @Nullable
    DecodedBatch next(int mostRecords);

    @Override
    void close();
}
