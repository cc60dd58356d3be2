package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.plan.Picks;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.EventTime;
import io.frazil.iceberg.SourceOffset;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceReader;
import io.frazil.store.RelationVersion;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes a topic's records into a source or a table: decodes them, keeps the watermark, and reports what is bad. */
final class Intake implements Inlet {
    /** What becomes of the records. */
    interface Target {
        /** The {@link Picks} that must be decoded, in ascending order. */
        int[] columns();

        SourceReader newReader(Feed feed, int[] columns);

        /** Applies new records, and rejects those that break a constraint. */
        void take(DecodedBatch records, int partition, long time);

        /** Tries a dead letter's record again. Returns false if it is good, but a later change has made it obsolete. */
        boolean retry(DecodedBatch record, int partition, long firstTime);

        /** No dead letter of the relation is left. */
        default void allReplayed() {}
    }

    private final Target target;
    private final Feed feed;
    private final Resources resources;
    private final Workspace workspace;
    private final DeadLetterNode deadLetters;
    private final DeadLetters letters;
    private final @Nullable WatermarkTracker tracker;
    private CatalogEntry entry;
    private Body.Source source;
    private @Nullable ParallelReader reader;
    private int[] readerColumns = {};
    private Offsets applied;
    private boolean hasLeftRecords;
    private long replaysDone;
    private Consumer<Replayed> replayListener = result -> {};

    /** The epoch whose new records are being read. */
    private @Nullable Stamp reading;

    Intake(CatalogEntry entry, @Nullable NodeState state, Target target, Surroundings surroundings) {
        this.entry = entry;
        this.target = target;
        source = entry.body().connector().orElseThrow();
        resources = surroundings.resources();
        deadLetters = surroundings.deadLetters();
        feed = resources.feeds().open(entry.id(), source.definition(), source.origin());
        feed.setPaused(source.paused());
        feed.onGrowth(surroundings.onInput());
        workspace = new Workspace(resources.allocator());
        letters = new DeadLetters(() -> this.entry, workspace);
        EventTime eventTime = source.eventTime();
        tracker = eventTime == null
                ? null
                : new WatermarkTracker(eventTime, entry.layout(), state == null ? null : state.watermark());
        applied = state == null ? source.origin().start() : state.applied();
        replaysDone = source.replays();
    }

    /** What an intake has of its pipeline. {@code onInput} is run, on any thread, when there are more records. */
    record Surroundings(Resources resources, DeadLetterNode deadLetters, Runnable onInput) {}

    void redefine(CatalogEntry altered) {
        entry = altered;
        source = altered.body().connector().orElseThrow();
        feed.setPaused(source.paused());
        closeReader();
    }

    @Override
    public int partitionsBehind() {
        if (source.paused()) {
            return 0;
        }
        Offsets ends = feed.durableEnds();
        int behind = 0;
        for (int partition = 0; partition < ends.partitions(); partition++) {
            behind += ends.offset(partition) > applied.offset(partition) ? 1 : 0;
        }
        return behind;
    }

    /** That is when partitions that hold the watermark back will be idle. */
    @Override
    public long dueTime() {
        return tracker == null || source.paused() ? Long.MAX_VALUE : tracker.dueTime();
    }

    @Override
    public Offsets nextEnds(long bytes) {
        Offsets ends = feed.durableEnds();
        hasLeftRecords = false;
        return Offsets.of(Math.max(ends.partitions(), applied.partitions()), partition -> {
            long from = applied.offset(partition);
            long end = ends.offset(partition) > from ? feed.endAfter(partition, from, bytes) : from;
            hasLeftRecords |= end < ends.offset(partition);
            return end;
        });
    }

    /** Whether the last {@link #nextEnds} stopped short of what was durable. */
    boolean hasLeftRecords() {
        return hasLeftRecords;
    }

    @Override
    public void read(Offsets ends, Stamp stamp) {
        ParallelReader records = currentReader();
        if (tracker != null) {
            tracker.expect(ends.partitions(), stamp.time());
        }
        reading = stamp;
        records.seek(applied, ends);
        for (DecodedBatch batch = records.next(); batch != null; batch = records.next()) {
            target.take(batch, records.partition(), stamp.time());
            report(batch, stamp.time());
        }
        reading = null;
        applied = ends;
        if (tracker != null) {
            tracker.advance(stamp.time());
        }
    }

    /** Lets the rows that the target has just taken advance the watermark, unless they are being replayed. */
    void observe(IntFunction<Column> columns) {
        if (tracker != null && reading != null) {
            tracker.observe(requireNonNull(reader).partition(), columns.apply(tracker.column()), reading.time());
        }
    }

    @Override
    public List<SourceOffset> offsets() {
        return IntStream.range(0, applied.partitions())
                .mapToObj(partition -> new SourceOffset(
                        source.definition().topic(), source.origin().topicId(), partition, applied.offset(partition)))
                .toList();
    }

    /** Sets who hears what the next replay has done, which is before its epoch is durable. */
    void afterReplay(Consumer<Replayed> listener) {
        replayListener = listener;
    }

    /** Gives the relation's dead letters to the target again, if the catalog has asked for that in this epoch. */
    void replayIfAsked() {
        if (replaysDone == source.replays()) {
            return;
        }
        replaysDone = source.replays();
        Replayed.Tally tally = new Replayed.Tally();
        try (SourceReader again = target.newReader(feed, entry.layout().visibleIndexes())) {
            deadLetters.forEachOf(entry.id(), letter -> tally.add(replay(letter, again)));
        }
        Replayed result = tally.result();
        if (result.remaining() == 0) {
            target.allReplayed();
        }
        replayListener.accept(result);
    }

    /** A letter that still fails gets today's reason, and keeps its time. */
    private Replayed.Outcome replay(DeadLetters.Letter letter, SourceReader again) {
        if (!letter.sent().isWhole()) {
            return Replayed.Outcome.REMAINING;
        }
        // Recovery may know more schemas than this epoch does, but not for an offset that has been applied.
        long knownAt = applied.offset(letter.partition()) - 1;
        DecodedBatch record = again.reread(letter.partition(), letter.offset(), letter.sent(), knownAt);
        boolean isCurrent = target.retry(record, letter.partition(), letter.time());
        if (!record.badRecords().isEmpty()) {
            report(record, letter.time());
            return Replayed.Outcome.REMAINING;
        }
        deadLetters.remove(letter);
        return isCurrent ? Replayed.Outcome.REPLAYED : Replayed.Outcome.SUPERSEDED;
    }

    private void report(DecodedBatch batch, long time) {
        letters.reportRecords(source.definition().topic(), batch.badRecords(), time, deadLetters::accept);
    }

    private ParallelReader currentReader() {
        int[] columns = target.columns();
        if (reader == null || !Arrays.equals(readerColumns, columns)) {
            closeReader();
            readerColumns = columns;
            reader = new ParallelReader(feed, () -> target.newReader(feed, columns), resources.workers());
        }
        return reader;
    }

    private void closeReader() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }

    Map<Integer, Long> watermarks() {
        return tracker == null ? Map.of() : tracker.watermarks();
    }

    /** The topic as far as it has been applied, less the {@code rejected} records. */
    Contents.Source contents(@Nullable RelationVersion rejected) {
        return new Contents.Source(
                entry,
                source,
                feed,
                source.origin().start(),
                applied,
                feed.retained(),
                rejected,
                resources.operators());
    }

    void published() {
        feed.applied(applied);
    }

    NodeState freeze() {
        return new NodeState(0, applied, null, null, tracker == null ? null : tracker.state());
    }

    void checkpointed(NodeState state) {
        feed.checkpointed(state.applied());
    }

    void close() {
        closeReader();
        feed.close();
        workspace.close();
    }
}
