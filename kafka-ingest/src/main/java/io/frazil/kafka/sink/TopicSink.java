package io.frazil.kafka.sink;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.kafka.source.Offsets;
import io.frazil.log.Storage;
import io.frazil.log.spool.ChangesByKey;
import io.frazil.log.spool.SpoolWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An open sink.
 *
 * <p>One thread at a time feeds it: {@link #accept} any number of batches, {@link #endEpoch}, and then, before the next
 * batch, {@link #publish}, {@link #start} and {@link #freeze} if wanted. None of these waits for the topic or for an
 * fsync. Any thread may call the other methods.
 *
 * <p>After a crash the engine feeds it every epoch since the last checkpoint again, with the same numbers and rows.
 */
public final class TopicSink implements AutoCloseable {
    private final String topic;
    private final Storage storage;
    private final Path folder;
    private final Destination destination;
    private final long quotaBytes;
    private final Outbox outbox;
    private final SpoolWriter writer;
    private final Intake intake;
    private final Progress progress;

    /** The epochs up to this one were in the spool when it was opened. */
    private final long recoveredEpoch;

    private long epoch;
    private Boundary end;
    private volatile Boundary frozen;
    private volatile @Nullable Sender sender;
    private boolean started;

    TopicSink(
            TopicSinkDefinition definition,
            Storage storage,
            Path folder,
            Destination destination,
            ChangesByKey.Presence presence,
            Consumer<SqlException> rejected,
            long quotaBytes) {
        this.storage = storage;
        this.folder = folder;
        this.destination = destination;
        this.quotaBytes = quotaBytes;
        topic = definition.target().topic();
        outbox = new Outbox(storage, folder);
        writer = new SpoolWriter(outbox.spool(), Messages.TYPES);
        MessageEncoder encoder = new MessageEncoder(definition, this::spool, rejected);
        intake = new Intake(definition, encoder, presence, storage, folder.resolve("scratch"));
        progress = new Progress(outbox.page());
        end = outbox.page().sealed();
        frozen = end;
        recoveredEpoch = end.epoch();
    }

    /** Takes changes of the epoch with this number and time. */
    public void accept(Batch changes, long number, long millis) {
        epoch = number;
        intake.accept(changes, millis);
    }

    /** Ends an epoch. Raises a unique violation if it leaves two rows with one key. */
    public void endEpoch(long number, long millis) {
        epoch = number;
        intake.endEpoch(millis);
        long messages = writer.endEpoch(number);
        if (messages > 0) {
            end = new Boundary(number, outbox.spool().end(), end.messages() + messages);
        }
    }

    /** How many messages the ended epochs have. */
    public long messages() {
        return end.messages();
    }

    /**
     * Allows the ended epochs to be sent. They, and the sink's creation, must be durable.
     *
     * @param offsets how far each source that feeds the sink has been read in them
     */
    public void publish(Map<Long, Offsets> offsets) {
        progress.publish(end, offsets);
    }

    /** Starts sending, unless it has. All of local history, up to {@code lastEpoch}, must have been published. */
    public void start(long lastEpoch) {
        if (started) {
            return;
        }
        started = true;
        if (lastEpoch < recoveredEpoch) {
            progress.stopped(Sender.stoppage(
                    "the sink's spool is at epoch " + recoveredEpoch + ", ahead of the rest of the data folder"));
        } else {
            sender = new Sender(topic, outbox, progress, destination);
        }
    }

    /** Whether the ledger can account for a destination that has had this many messages. */
    public boolean knowsOf(long delivered) {
        Ledger.Page page = outbox.page();
        Round open = page.open();
        return delivered <= page.sent().messages() || (open != null && delivered == open.end());
    }

    /** After a restore and before {@link #start}, takes the messages of all ended epochs as sent. */
    public void passOver() {
        Place after = new Place(end.position(), 0, end.messages());
        outbox.seal(end, status().committed());
        outbox.arrived(after);
        progress.sent(after);
    }

    /** Marks the ended epochs, which must be durable, for {@link #syncSpool}. */
    public void freeze() {
        frozen = end;
    }

    /** Makes all that was frozen durable, so that it need not be replayed. Blocks. */
    public void syncSpool() {
        outbox.seal(frozen, status().committed());
    }

    /** While it is paused, a sink takes rows but begins no round, and {@link #flush} fails rather than wait. */
    public void setPaused(boolean paused) {
        progress.setPaused(paused);
    }

    /** Completes once all that is published is in the topic. It outlasts an outage, and fails if the topic refuses. */
    public CompletableFuture<Void> flush() {
        return progress.flush();
    }

    public TopicSinkStatus status() {
        return progress.status();
    }

    /** Whether the unsent messages fill the quota. The sink still takes batches: the caller slows its inputs. */
    public boolean isFull() {
        return status().spooledBytes() >= quotaBytes;
    }

    /** Lets no more rounds begin, without waiting for one that is under way. */
    public void stop() {
        progress.close();
    }

    /** Closes the sink and deletes its files, once recovery can no longer open it. Blocks. */
    public void delete() {
        frozen = Boundary.START;
        close();
        storage.delete(folder);
    }

    /** Ends the sink's thread, and leaves what is unsent in the spool. */
    @Override
    public void close() {
        stop();
        Sender running = sender;
        try (outbox;
                intake) {
            if (running != null) {
                running.finish();
            }
            syncSpool(); // a checkpoint that froze this sink may still be on its way to disk
        }
    }

    private void spool(Cell[] message) {
        if (epoch > recoveredEpoch) {
            writer.add(message);
        }
    }
}
