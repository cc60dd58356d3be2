package io.frazil.kafka.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Picks;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;

/**
 * The records of one source, from Frazil's own topic or an outside one. Thread-safe. A range of offsets includes its
 * start and excludes its end, and may hold fewer records than offsets. Only {@link #flushEnds}, and reading what is
 * older than the last checkpoint, can wait for an outside broker.
 */
public interface Feed extends AutoCloseable {
    /**
     * For each partition, the offset before which every record is durable here; never before the origin's start.
     * Offsets only grow, and partitions may be added, which start at 0.
     */
    Offsets durableEnds();

    /** As {@link #durableEnds}, but with the records that an outside broker was last heard to have. */
    default Offsets knownEnds() {
        return durableEnds();
    }

    /** Sets what is run, on any thread, after {@link #durableEnds} has grown. It must be quick and must not throw. */
    void onGrowth(Runnable listener);

    /**
     * The end of a range from {@code from} that holds about {@code bytes} of uncompressed records. It is at most the
     * durable end, and after {@code from} if that end is.
     */
    long endAfter(int partition, long from, long bytes);

    /**
     * The ends that FLUSH must see applied: all that the topic holds now. Throws if they cannot be learned, or can never
     * be reached.
     */
    Offsets flushEnds();

    /**
     * Says that everything before these offsets has been applied. Once this has caught up, the topic's producers are
     * slowed whenever it falls far behind. An outside topic is read only a bounded way ahead of it, so it must advance
     * even while nothing reads the source.
     */
    void applied(Offsets offsets);

    /** While it is paused, a feed slows no producer and asks an outside broker for no more records. */
    void setPaused(boolean paused);

    /** Says that recovery will never read before these offsets, so that those records can leave the local disk. */
    void checkpointed(Offsets offsets);

    /** Why no more records will come until someone acts, if that is so. */
    default Optional<SqlException> stoppage() {
        return Optional.empty();
    }

    /** Where the topic starts now, as far as that is known here. Until it is released, no later record is removed. */
    Retained retained();

    /** What is keeping records from arriving now. */
    Optional<String> lastError();

    /** The last time that records were gone before they were read, which does not stop the reading. */
    default Optional<String> lastLoss() {
        return Optional.empty();
    }

    /**
     * A reader of some columns or their fields, given as {@link Picks}. Any number may be open at once.
     *
     * @param source the feed's definition, whose columns may have been altered since it was opened
     */
    SourceReader newReader(SourceDefinition source, int[] columns, BufferAllocator allocator);

    /** Stops the feed and keeps its files. {@code Feeds.retainOnly} removes them. */
    @Override
    void close();

    /** See {@link #retained}. */
    record Retained(Offsets start, Runnable release) {
        public static final Retained UNKNOWN = new Retained(Offsets.NONE, () -> {});
    }
}
