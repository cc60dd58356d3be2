package io.frazil.kafka.archive;

import java.util.ArrayDeque;
import java.util.Deque;

/** The archived records that were read last, since a consumer fetches less at a time than Parquet stores together. */
public final class RecordCache {
    private static final long MOST_BYTES = 64L << 20;
    private static final int MOST_RUNS = 256;

    /** Most recently used first. */
    private final Deque<RecordRun> runs = new ArrayDeque<>();

    private long bytes;

    /** A run that holds an offset. Any number of threads may ask at once, and none waits for another's reading. */
    RecordRun runAt(RowStore store, int partition, long offset) {
        synchronized (this) {
            for (RecordRun run : runs) {
                if (run.holds(store, partition, offset)) {
                    runs.remove(run);
                    runs.addFirst(run);
                    return run;
                }
            }
        }
        RecordRun run = new RecordRun(store, partition, offset);
        synchronized (this) {
            runs.addFirst(run);
            bytes += run.bytes();
            while (bytes > MOST_BYTES || runs.size() > MOST_RUNS) {
                bytes -= runs.removeLast().bytes();
            }
        }
        return run;
    }
}
