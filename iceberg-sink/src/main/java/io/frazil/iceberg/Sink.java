package io.frazil.iceberg;

import io.frazil.core.batch.BatchConsumer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * An open sink.
 *
 * <p>One thread at a time feeds it: {@link #accept} any number of batches, {@link #endEpoch}, and then, before the next
 * batch, {@link #view} and {@link #freeze} if wanted. None of these waits for the lake or for an fsync. Any thread may
 * call the other methods.
 *
 * <p>The spool is durable only up to the last checkpoint. After a crash the engine opens the sink from that
 * checkpoint's state, feeds it every later epoch again with the same numbers, rows and offsets, publishes the last, and
 * calls {@link #start}.
 */
public interface Sink extends BatchConsumer, AutoCloseable {
    /**
     * Says that the batches so far are all that the query had when the sink was created. It spools them now, so that
     * ending the first epoch is quick, and refuses them if the primary key is not unique in them.
     */
    void filled();

    /** Takes columns that were renamed or added at the end, before the first batch of an epoch that must then be ended. */
    void evolve(SinkDefinition evolved);

    /**
     * Ends an epoch. Numbers rise but may have gaps, and an epoch without rows or new offsets may be left out.
     *
     * @param offsets how far every partition that feeds this sink has now been read
     */
    void endEpoch(long epoch, List<SourceOffset> offsets);

    /** Says whom to tell of every change of {@link #view} as it is spooled. */
    void observe(HeldRows rows);

    /** Says what to run, on the sink's thread, when {@link #view} would have another snapshot. It must be quick. */
    void whenSnapshotChanges(Runnable action);

    /** The rows up to the last ended epoch, with one reference that the caller owns. Cheap. */
    SinkView view();

    /** The state for a checkpoint at the last ended epoch. Call {@link #syncSpool} before storing it. */
    SinkState freeze();

    /** Allows the epochs up to {@code epoch} to be committed. They, and the sink's creation, must be durable. */
    void publish(long epoch);

    /** After a restore and before {@link #start}, gives the table if it is ahead of local history. Blocks. */
    Optional<RestoredTable> findNewerTable();

    /** Starts committing, once all of local history is published. Until then the lake is not written. */
    void start();

    /** While it is paused, a sink takes rows but begins no commit, and {@link #flush} fails rather than wait. */
    void setPaused(boolean paused);

    /** Makes everything that was frozen so far durable. Blocks. */
    void syncSpool();

    /** Says that recovery will never again start from a state older than this, so that the spool can be trimmed. */
    void checkpointed(SinkState durable);

    /**
     * Commits what is published without waiting for the interval. The future outlasts an outage, and fails with a
     * {@link io.frazil.core.error.SqlException} if the sink is stopped or closed.
     */
    CompletableFuture<Void> flush();

    /**
     * Makes a snapshot the current one of a paused, append-only sink's table. The sink keeps its place, so what it
     * committed after that snapshot is not written again. The future fails rather than outlast an outage.
     */
    CompletableFuture<Void> rollBack(long snapshotId);

    SinkStatus status();

    /** Whether the uncommitted rows fill the quota. The sink still takes batches: the caller slows its inputs. */
    boolean isFull();

    /**
     * Tries once more to commit what is published, then closes the sink and deletes its spool. The table stays. Blocks.
     * Call it once recovery can no longer open this sink, and {@link #flush} before that.
     */
    void drop();

    /** Stops the sink's thread, and leaves what is uncommitted in the spool. */
    @Override
    void close();
}
