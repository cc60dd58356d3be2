package io.frazil.kafka.topic;

import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the old records of one topic are read from, once they have left the local disk. Thread-safe. */
public interface Archive {
    /** The offset before which the archive durably holds all that the topic retains. It never waits. */
    long endOffset(int partition);

    /** The entries that overlap a range of offsets, in order. None has an offset from {@code to} on. */
    Cursor read(int partition, long from, long to);

    /** The first record, from offset {@code from} on, whose timestamp is at least {@code timestamp}. */
    Optional<TimedOffset> findByTime(int partition, long from, long timestamp);

    /** Serves one thread at a time. */
    interface Cursor extends AutoCloseable {
        /** The next entry, whose batch is in an array and valid until the next call; or null after the last. */
        @Nullable
        Entry next();

        @Override
        void close();
    }
}
