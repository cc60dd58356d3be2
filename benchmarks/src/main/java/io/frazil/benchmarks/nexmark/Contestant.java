package io.frazil.benchmarks.nexmark;

import java.io.IOException;
import java.nio.file.Path;

/** A system that runs Nexmark queries, one at a time. After a query has failed or timed out, it can run the next. */
public interface Contestant extends AutoCloseable {
    /** Whether the source has its watermark. Without it, a join can never let go of a row. */
    enum Watermarks {
        DECLARED,
        OMITTED
    }

    /** Sends a query's changes to a blackhole, until the whole topic has been read and is in a checkpoint. */
    Measurement measure(String query, Topic topic) throws IOException;

    /** Measures a query over {@code timed}, after a run of it over {@code warmUp}. */
    default Measurement measure(String query, Topic warmUp, Topic timed) throws IOException {
        measure(query, warmUp);
        return measure(query, timed);
    }

    /** Runs a job that writes the Iceberg table {@code lake.bids} in a folder, until the whole topic is committed. */
    Measurement write(String job, Topic topic, Path warehouse) throws IOException;

    /** The query's result once the whole topic has been read. */
    Rows result(String query, Topic topic) throws IOException;

    @Override
    void close() throws IOException;
}
