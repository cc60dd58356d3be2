package io.frazil.executor.temporal;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;

/** Rows by position. Ranges include their start and exclude their end. */
interface TimeIndex {
    /** Takes a row in row form, which is valid until it returns. */
    @FunctionalInterface
    interface RowConsumer {
        void accept(ByteReader row, long weight);
    }

    /** The row is not seen by the methods below until {@link #flush}. */
    void add(long position, Batch changes, int row);

    /** Called after each batch, to keep within the memory budget. */
    void relieve();

    void flush();

    void forEachIn(long from, long to, RowConsumer consumer);

    /** The least position of a row that is at least {@code from}, or {@link Positions#END}. */
    long firstFrom(long from);

    /** Frees rows before a position, which no later call asks about. */
    void dropBefore(long position);
}
