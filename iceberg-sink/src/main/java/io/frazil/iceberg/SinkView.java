package io.frazil.iceberg;

import io.frazil.core.batch.BatchCursor;
import org.apache.arrow.memory.BufferAllocator;

/**
 * A sink's rows at the end of one epoch: committed history, then the tail that is only in the spool. Immutable,
 * thread-safe and reference-counted. It stays readable after its sink is closed or dropped.
 */
public interface SinkView extends AutoCloseable {
    /** The number of rows. Costs nothing. */
    long rows();

    /**
     * Reads some of {@link SinkDefinition#columns}, in the order given. The cursor holds a reference of its own.
     * Weights are positive; with no columns, all rows come as one row of that weight.
     */
    BatchCursor scan(int[] columns, BufferAllocator allocator);

    /** Adds a reference, and returns this view. The caller must already hold one. */
    SinkView retain();

    /** Gives up one reference. */
    @Override
    void close();
}
