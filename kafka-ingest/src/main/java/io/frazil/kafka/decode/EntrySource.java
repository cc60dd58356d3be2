package io.frazil.kafka.decode;

import io.frazil.kafka.partition.Entry;
import org.jspecify.annotations.Nullable;

/** Where a reader gets its entries. It serves one thread at a time. */
public interface EntrySource extends AutoCloseable {
    /** Turns to the entries that overlap a range of offsets. */
    void seek(int partition, long from, long to);

    /** The next entry, valid until the next call; or null after the last. */
    @Nullable
    Entry next();

    @Override
    void close();
}
