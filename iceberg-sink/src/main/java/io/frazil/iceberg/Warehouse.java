package io.frazil.iceberg;

import java.nio.file.Path;

/** The embedded catalog and the files of its tables. Nothing is loaded or created until a sink needs it. Thread-safe. */
public final class Warehouse implements AutoCloseable {
    /** A warehouse in {@code folder}, whose sinks may each spool {@code spoolQuotaBytes} before they are full. */
    public Warehouse(Path folder, long spoolQuotaBytes) {}

    /**
     * Finds or creates a new sink's table, checks it, and gives the state to open the sink from. If {@link
     * SinkState.Target#predecessor} is there, the caller must resume from its offsets or refuse the sink.
     */
    public SinkState prepare(SinkDefinition definition) {
        throw new UnsupportedOperationException();
    }

    /**
     * Opens a sink, new or checkpointed, without touching the lake. Its spool is cut back to {@code state}.
     *
     * @param folder a folder for this sink alone, which is made if missing
     */
    public Sink open(SinkDefinition definition, SinkState state, Path folder, RejectedRows rejected) {
        throw new UnsupportedOperationException();
    }

    /** Closes the catalog. The caller has closed every sink. */
    @Override
    public void close() {}
}
