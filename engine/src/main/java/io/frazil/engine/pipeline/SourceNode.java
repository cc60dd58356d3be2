package io.frazil.engine.pipeline;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.EventTime;
import io.frazil.engine.worker.WorkerPool;
import io.frazil.executor.Operators;
import io.frazil.iceberg.SourceOffset;
import io.frazil.kafka.source.DecodedBatch;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.StoreSnapshot;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A source. It decodes each record once, with the columns that any of its dependants reads. */
final class SourceNode extends Node {
    private final Feed feed;
    private final WorkerPool workers;
    private final Workspace workspace;
    private final DeadLetters letters;
    private Body.Source source;
    private final Operators operators;
    private final @Nullable WatermarkTracker tracker;
    private @Nullable ParallelReader reader;
    private int[] readerColumns = {};
    private Offsets applied;

    SourceNode(CatalogEntry entry, Body.Source source, @Nullable NodeState state, Resources resources) {
        super(entry);
        this.source = source;
        feed = resources.feeds().open(entry.id(), source.definition(), source.origin());
        feed.setPaused(source.paused());
        workers = resources.workers();
        workspace = new Workspace(resources.allocator());
        letters = new DeadLetters(() -> this.entry, workspace);
        operators = resources.operators();
        EventTime eventTime = source.eventTime();
        tracker = eventTime == null
                ? null
                : new WatermarkTracker(eventTime, entry.layout(), state == null ? null : state.watermark());
        applied = state == null ? source.origin().start() : state.applied();
    }

    Feed feed() {
        return feed;
    }

    @Override
    void redefine(CatalogEntry altered) {
        super.redefine(altered);
        source = (Body.Source) altered.body();
        feed.setPaused(source.paused());
        closeReader();
    }

    /** The number of partitions that have durable records waiting to be applied. */
    int partitionsBehind() {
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

    /** When an epoch must read the source though it has no records, to find partitions idle; or {@link Long#MAX_VALUE}. */
    long dueTime() {
        return tracker == null || source.paused() ? Long.MAX_VALUE : tracker.dueTime();
    }

    @Override
    Map<Integer, Long> watermarks() {
        return tracker == null ? Map.of() : tracker.watermarks();
    }

    /** Where to read up to, taking about {@code bytes} from each partition that is behind. */
    Offsets nextEnds(long bytes) {
        Offsets ends = feed.durableEnds();
        return Offsets.of(Math.max(ends.partitions(), applied.partitions()), partition -> {
            long from = applied.offset(partition);
            return ends.offset(partition) > from ? feed.endAfter(partition, from, bytes) : from;
        });
    }

    void read(Offsets ends, Stamp stamp, BatchConsumer deadLetters) {
        ParallelReader records = currentReader();
        if (tracker != null) {
            tracker.expect(ends.partitions(), stamp.time());
        }
        records.seek(applied, ends);
        for (DecodedBatch batch = records.next(); batch != null; batch = records.next()) {
            letters.reportRecords(source.definition().topic(), batch.badRecords(), stamp.time(), deadLetters);
            dependants.send(batch::rows);
            if (tracker != null) {
                tracker.observe(
                        records.partition(),
                        batch.rows(new int[] {tracker.column()}).column(0),
                        stamp.time());
            }
        }
        applied = ends;
        if (tracker != null) {
            tracker.advance(stamp.time());
        }
    }

    List<SourceOffset> offsets() {
        return IntStream.range(0, applied.partitions())
                .mapToObj(partition -> new SourceOffset(
                        source.definition().topic(), source.origin().topicId(), partition, applied.offset(partition)))
                .toList();
    }

    private ParallelReader currentReader() {
        if (reader == null || !Arrays.equals(readerColumns, dependants.columnsRead())) {
            closeReader();
            readerColumns = dependants.columnsRead();
            int[] columns = IntStream.concat(
                            Arrays.stream(readerColumns),
                            source.watermarked().stream().mapToInt(Integer::intValue))
                    .distinct()
                    .sorted()
                    .toArray();
            reader = new ParallelReader(
                    feed,
                    () -> GeneratingReader.open(source, feed, columns, operators, workspace.allocator()),
                    workers);
        }
        return reader;
    }

    private void closeReader() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }

    @Override
    Contents contents(StoreSnapshot snapshot) {
        return new Contents.Source(entry, source, feed, source.origin().start(), applied, feed.retained(), operators);
    }

    @Override
    void published(Stamp stamp, boolean visible) {
        feed.applied(applied);
    }

    @Override
    NodeState freeze() {
        return new NodeState(0, applied, null, null, tracker == null ? null : tracker.state());
    }

    @Override
    void checkpointed(NodeState state) {
        feed.checkpointed(state.applied());
    }

    @Override
    void close() {
        closeReader();
        feed.close();
        workspace.close();
    }
}
