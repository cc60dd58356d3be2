package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.log.SegmentedLog;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The recent changes of one relation, on disk for its subscribers. The loop appends them as they come, and each
 * subscriber reads and adds them up at its own pace, so the loop never knows how far any has come.
 *
 * <p>A record is an epoch, a number of columns or {@link #ERRORS}, and weighted rows. Like a sink's spool, the log is
 * durable up to the last checkpoint, and replay writes the rest again.
 */
public final class ChangeLog implements Dependant {
    /** Without {@code change_retention}, changes are kept for this long or up to this size. */
    private static final Duration DEFAULT_RETENTION = Duration.ofHours(1);

    private static final long DEFAULT_MOST_BYTES = 1L << 30;
    private static final long SEGMENT_BYTES = 4 << 20;
    private static final int MARKS_PER_RETENTION = 16;

    /** The changes after {@code stamp} begin at {@code position}. */
    record Mark(Stamp stamp, long position) {}

    /**
     * What a checkpoint keeps.
     *
     * @param marks where reading can start, oldest first
     * @param end the last epoch with changes, and the end of the log
     */
    public record State(String folder, List<Mark> marks, Mark end) {}

    /**
     * The log as of a durable epoch.
     *
     * @param ending why no later epoch will follow
     * @param grown completes when there is more to read
     */
    record Tail(
            long epoch,
            List<Mark> marks,
            long position,
            @Nullable SqlException ending,
            CompletableFuture<Void> grown) {}

    private final String folder;
    private final SegmentedLog log;
    private final Bytes record = new Bytes();
    private final AtomicInteger readers = new AtomicInteger();
    private final AtomicBoolean recentlyRead = new AtomicBoolean(true);
    private CatalogEntry relation;
    private List<Mark> marks;
    private Mark end;
    private long epoch;
    private long lastReadTime;
    private @Nullable SqlException ending;
    private volatile boolean recoverable;
    private volatile Tail tail;

    ChangeLog(CatalogEntry relation, State state, boolean recoverable, Resources resources) {
        this.relation = relation;
        this.recoverable = recoverable;
        folder = state.folder;
        marks = state.marks;
        end = state.end;
        log = resources.storage().openLog(resources.changes().resolve(folder), SEGMENT_BYTES);
        log.truncate(end.position);
        lastReadTime = end.stamp.time();
        tail = new Tail(end.stamp.number(), marks, end.position, null, new CompletableFuture<>());
    }

    /** The state of a log that begins after {@code stamp}. */
    static State empty(CatalogEntry relation, Stamp stamp) {
        Mark start = new Mark(stamp, 0);
        return new State(relation.id() + "-" + stamp.number(), List.of(start), start);
    }

    /** Whether the log would be there after a crash. A subscriber is given nothing before. */
    public boolean isRecoverable() {
        return recoverable;
    }

    CatalogEntry relation() {
        return relation;
    }

    String folder() {
        return folder;
    }

    SegmentedLog records() {
        return log;
    }

    Tail tail() {
        return tail;
    }

    void addReader() {
        readers.incrementAndGet();
        recentlyRead.set(true);
    }

    void removeReader() {
        recentlyRead.set(true);
        readers.decrementAndGet();
    }

    void beginEpoch(Stamp stamp) {
        epoch = stamp.number();
    }

    @Override
    public void accept(int input, Batch changes) {
        if (ending != null) {
            return;
        }
        try {
            record.clear().appendVarint(epoch).appendSignedVarint(input == ERRORS ? ERRORS : changes.width());
            RowForm.writeChanges(changes, record);
            log.append(record);
        } catch (SqlException e) {
            end(new SqlException(
                    e.state(), "the changes of " + relation.describe() + " could not be kept: " + e.getMessage()));
        }
    }

    /** Ends an epoch, after which the relation is {@code now}. */
    void endEpoch(Stamp stamp, CatalogEntry now) {
        if (log.end() != end.position) {
            end = new Mark(stamp, log.end());
        }
        if (now.layout().columns().size() > relation.layout().columns().size()) {
            // Those who are reading go on without the new columns, but earlier changes are no use to a new reader.
            end = new Mark(stamp, log.end());
            marks = List.of(end);
        }
        relation = now;
        moveMarks(stamp.time());
    }

    private void moveMarks(long time) {
        Mark last = marks.get(marks.size() - 1);
        long unmarked = end.position - last.position;
        if (unmarked >= SEGMENT_BYTES
                || (unmarked > 0 && time - last.stamp.time() > retentionMicros() / MARKS_PER_RETENTION)) {
            marks = Stream.concat(marks.stream(), Stream.of(end)).toList();
        }
        int first = 0;
        while (first + 1 < marks.size() && isBeyondRetention(marks.get(first + 1), time)) {
            first++;
        }
        marks = first == 0 ? marks : List.copyOf(marks.subList(first, marks.size()));
    }

    private boolean isBeyondRetention(Mark mark, long time) {
        return time - mark.stamp.time() > retentionMicros()
                || (relation.changeRetention() == null && end.position - mark.position > DEFAULT_MOST_BYTES);
    }

    private long retentionMicros() {
        return Objects.requireNonNullElse(relation.changeRetention(), DEFAULT_RETENTION)
                        .toMillis()
                * 1000;
    }

    /** Gives up the current epoch and all later ones. Readers get {@code reason} after the earlier ones. */
    void end(SqlException reason) {
        if (ending == null) {
            ending = reason;
        }
    }

    boolean hasEnded() {
        return ending != null;
    }

    /** Whether the log is kept only for subscribers, and the last of them left too long ago to resume. */
    boolean isUnwanted(Stamp stamp) {
        return relation.changeRetention() == null
                && readers.get() == 0
                && !recentlyRead.get()
                && stamp.time() - lastReadTime > retentionMicros();
    }

    /** Lets readers see the last epoch, which is durable. */
    void publish(Stamp stamp) {
        if (recentlyRead.getAndSet(false)) {
            lastReadTime = stamp.time();
        }
        Tail last = tail;
        boolean grew = end.position != last.position || ending != null;
        tail = new Tail(
                ending == null ? stamp.number() : last.epoch,
                marks,
                end.position,
                ending,
                grew ? new CompletableFuture<>() : last.grown);
        if (grew) {
            last.grown.complete(null);
        }
    }

    State freeze() {
        return new State(folder, marks, end);
    }

    /** On the store's thread, once recovery would start from {@code state} or a later one. */
    void checkpointed(State state) {
        recoverable = true;
        log.trim(state.marks.get(0).position);
    }
}
