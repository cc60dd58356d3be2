package io.frazil.engine.pipeline;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.plan.Scan;
import io.frazil.core.state.KeySelection;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.iceberg.SinkState;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.TableWrites;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Fills a new view or sink off the epoch loop, so that other views stay fresh.
 *
 * <p>Between two epochs the loop calls {@link #subscribe}. The creating thread then calls {@link #fill} with that
 * moment's contents, and {@link #catchUp}. The loop calls {@link #attach} or, if anything went wrong, {@link
 * #unsubscribe}. Last, the creating thread calls {@link #close}.
 */
public final class Backfill implements AutoCloseable {
    /** A backlog this small is left for the loop to replay, which delays one epoch by a few milliseconds. */
    private static final long SMALL_BACKLOG_BYTES = 256 << 10;

    private final Resources resources;
    private final ComputedNode node;
    private final Backlog backlog;
    private final FillProgress progress;
    private final Runnable checkCancelled;
    private BatchConsumer deadLetters;
    private boolean attached;

    /**
     * Builds the node.
     *
     * @param sink where a sink starts, or null for a view
     * @param deadLetters takes the rows that are set aside while filling
     */
    public Backfill(
            CatalogEntry entry,
            @Nullable SinkState sink,
            BatchConsumer deadLetters,
            Runnable checkCancelled,
            Resources resources) {
        this.resources = resources;
        this.deadLetters = deadLetters;
        this.checkCancelled = checkCancelled;
        NodeState state = new NodeState(0, Offsets.NONE, sink, null);
        node = Nodes.computedNode(entry, state, letters -> this.deadLetters.accept(letters), resources);
        backlog = new Backlog(entry.id(), node.scans(), resources);
        progress = new FillProgress(entry);
    }

    /** Fills a node whose dead letters are of no interest. */
    Backfill(ComputedNode node, Resources resources) {
        this.resources = resources;
        this.node = node;
        deadLetters = letters -> {};
        checkCancelled = () -> {};
        backlog = new Backlog(node.entry.id(), node.scans(), resources);
        progress = new FillProgress(node.entry);
    }

    public void subscribe(Pipeline pipeline, Stamp last) {
        pipeline.subscribe(backlog, progress);
        backlog.endEpoch(last);
    }

    /** Computes the node from its inputs as they were at {@code stamp}. It sees no watermark yet, so none of that is late. */
    public void fill(Stamp stamp, LongFunction<Contents> inputs) {
        node.beginFilling(new Stamp(0, stamp.time()), checkCancelled);
        Set<Long> seen = new HashSet<>();
        List<Scan> scans = node.scans();
        progress.expect(scans.stream()
                .mapToLong(scan -> inputs.apply(scan.relation()).rows())
                .sum());
        for (int input = 0; input < scans.size(); input++) {
            Scan scan = scans.get(input);
            Contents contents = inputs.apply(scan.relation());
            ScanRequest request = new ScanRequest(
                    scan.columns(),
                    KeySelection.ALL,
                    TableWrites.Visible.NONE,
                    resources.allocator(),
                    deadLetters,
                    stamp.time(),
                    resources.budget(),
                    checkCancelled);
            feed(
                    input,
                    contents instanceof Contents.Source source
                            ? new SourceScan(source, request, resources.workers())
                            : contents.scan(request));
            if (contents instanceof Contents.View view && seen.add(scan.relation())) {
                feed(Dependant.ERRORS, view.scanErrors());
            }
        }
        node.endEpoch();
        checkHealthy();
        node.filled();
    }

    /** Replays what has arrived meanwhile, for as long as that gains ground. */
    public void catchUp() {
        progress.startCatchingUp();
        long previous = Long.MAX_VALUE;
        for (long bytes = replay(); bytes > SMALL_BACKLOG_BYTES && bytes < previous; bytes = replay()) {
            previous = bytes;
        }
        // Stored now, the filled state does not hold up the checkpoint that follows.
        node.freeze();
        replay();
    }

    /** Replays the rest of the backlog, and makes the node part of the pipeline from the next epoch. */
    public void attach(Pipeline pipeline) {
        unsubscribe(pipeline);
        deadLetters = pipeline.deadLetters();
        replay();
        pipeline.attach(node);
        attached = true;
    }

    public void unsubscribe(Pipeline pipeline) {
        pipeline.unsubscribe(backlog, progress);
    }

    public boolean isAttached() {
        return attached;
    }

    private long replay() {
        long bytes = backlog.replay(node, checkCancelled);
        checkHealthy();
        return bytes;
    }

    private void feed(int input, BatchCursor rows) {
        Runnable giveWay = resources.workers().rightOfWay().newYielder();
        try (rows) {
            rows.drainTo(batch -> {
                giveWay.run();
                checkCancelled.run();
                node.accept(input, batch);
                progress.read(input == Dependant.ERRORS ? 0 : batch.totalWeight());
                checkHealthy();
            });
        }
    }

    private void checkHealthy() {
        backlog.checkIntact();
        SqlException failure = node.failure();
        if (failure != null) {
            throw failure.withHint(null);
        }
    }

    @Override
    public void close() {
        backlog.delete();
        if (!attached) {
            node.dropped();
            node.deleteFiles();
            resources.store().drop(node.entry.id());
        }
    }
}
