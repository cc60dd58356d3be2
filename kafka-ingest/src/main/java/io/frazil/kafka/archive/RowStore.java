package io.frazil.kafka.archive;

import io.frazil.core.batch.BatchConsumer;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/** Where the rows of one topic's archive are kept, with the columns of {@link RecordRows}. Thread-safe. */
public interface RowStore {
    /** The offset before which all rows are durable, as far as is known. It never waits. */
    long endOffset(int partition);

    /** The end of the offsets after {@code from} that are stored together with it, and so cost no more to read. */
    long endOfGroup(int partition, long from);

    /** Gives the rows of a range of offsets, in any order and perhaps among others, until it is {@code done}. */
    void read(int partition, long from, long to, BatchConsumer rows, BooleanSupplier done);

    /** An offset from {@code from} on, before which every record is older than {@code timestamp}; or none if all are. */
    OptionalLong skipOlder(int partition, long from, long timestamp);
}
