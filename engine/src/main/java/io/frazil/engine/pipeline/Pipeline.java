package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.Measure;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs epochs over the attached nodes. Only the epoch loop's thread, or recovery before it, may call this. */
public final class Pipeline implements AutoCloseable {
    private final Resources resources;
    private final Nodes nodes;
    private final DeadLetterNode deadLetters;
    private final Inputs inputs;
    private final ChangeLogs changeLogs;
    private final Collection<FillProgress> fills = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean hasNewSnapshot = new AtomicBoolean();
    private final List<Backlog> backlogs = new ArrayList<>();

    /**
     * Opens the nodes of a checkpoint.
     *
     * @param onInput is run, on any thread, when a source has more records or a sink a new snapshot
     */
    public Pipeline(
            CatalogState catalog,
            Map<Long, NodeState> states,
            Map<Long, ChangeLog.State> logStates,
            Resources resources,
            Runnable onInput) {
        this.resources = resources;

        nodes = new Nodes(catalog, states, resources, onInput, () -> {
            hasNewSnapshot.set(true);
            onInput.run();
        });
        deadLetters = nodes.deadLetters();
        inputs = new Inputs(nodes, onInput);
        changeLogs = new ChangeLogs(logStates, nodes::get, resources);
    }

    public Inputs inputs() {
        return inputs;
    }

    /** Sets who hears what the next replay of a relation's dead letters has done. */
    public void afterReplay(long relation, Consumer<Replayed> listener) {
        requireNonNull(nodes.get(relation).intake()).afterReplay(listener);
    }

    /** Runs an epoch, after which the catalog is {@code catalog}. */
    public void run(Stamp stamp, List<Changes> writes, Map<Long, Offsets> ends, CatalogState catalog, boolean altered) {
        nodes.all().forEach(node -> node.beginEpoch(stamp));
        deadLetters.beginEpoch(stamp);
        changeLogs.beginEpoch(stamp);
        if (altered) {
            redefine(catalog);
        }
        for (Changes changes : writes) {
            if (DeadLetters.owns(changes.table())) {
                changes.rows().forEach(rows -> deadLetters.apply(changes.table(), rows));
            } else {
                changes.rows().forEach(((TableNode) nodes.get(changes.table()))::apply);
            }
        }
        if (altered) {
            nodes.all().stream().map(Node::intake).filter(Objects::nonNull).forEach(Intake::replayIfAsked);
        }
        ends.forEach(
                (source, offsets) -> requireNonNull(nodes.get(source).inlet()).read(offsets, stamp));
        nodes.all().forEach(Node::endEpoch);
        deadLetters.endEpoch();
        backlogs.forEach(backlog -> backlog.endEpoch(stamp));
        changeLogs.endEpoch(stamp);
        if (altered) {
            nodes.follow(catalog);
            changeLogs.startRetained(catalog, stamp);
        }
    }

    /** Before an epoch's input, lets go of all that would not fit the catalog after it, and alters the rest. */
    private void redefine(CatalogState catalog) {
        changeLogs.endOutdated(catalog);
        backlogs.forEach(backlog -> abandonIfOutdated(backlog, catalog));
        nodes.redefine(catalog);
    }

    private void abandonIfOutdated(Backlog backlog, CatalogState catalog) {
        for (Scan scan : backlog.scans()) {
            Node input = nodes.find(scan.relation());
            CatalogEntry now = catalog.find(scan.relation()).orElse(null);
            if (input != null && (now == null || now.storage() != input.entry.storage() || !now.serves(scan))) {
                backlog.abandon(
                        now == null ? CatalogState.droppedConcurrently() : CatalogState.alteredConcurrently(now));
                input.dependants.remove(backlog);
            }
        }
    }

    /** Begins to follow the difference between two views, unless nobody would be owed it. */
    public Optional<HeadStart> startDifference(long old, long successor) {
        return HeadStart.begin((ViewNode) nodes.get(old), (ViewNode) nodes.get(successor), resources);
    }

    /** Whether putting one view in the place of another now would take a row from a dependant. */
    public boolean switchRetracts(long old, long successor) {
        return Switch.retracts((ViewNode) nodes.get(old), (ViewNode) nodes.get(successor), resources);
    }

    /** A reader of a relation's changes, which are kept from {@code last} on if they were not already. */
    public ChangeReader readChanges(long relation, Stamp last) {
        if (nodes.get(relation) instanceof ComputedNode computed && computed.failure() != null) {
            throw computed.failure();
        }
        return new ChangeReader(changeLogs.of(relation, last, false), resources);
    }

    /** What the operators of a view or sink have done. One that is to replace another is still known by its storage. */
    public Map<PlanNode, Measure> measures(CatalogEntry entry) {
        return ((ComputedNode) nodes.get(nodes.has(entry.storage()) ? entry.storage() : entry.id())).measures();
    }

    /** Refuses a sink that a view or sink reads. Then none can begin to until the result is run, on any thread. */
    public Runnable excludeDependants(long sink) {
        return ((IcebergSinkNode) nodes.get(sink)).excludeDependants();
    }

    /** Fails a view or sink for good. That is not journaled, so only a checkpoint makes it last. */
    public void fail(long relation, String reason) {
        ((ComputedNode) nodes.get(relation)).fail(reason);
    }

    /** Gives an upsert sink that has forgotten its rows all of them again, for its next epoch. That is not journaled. */
    public void refill(long sink, long unusedId, Moment last) {
        IcebergSinkNode node = (IcebergSinkNode) nodes.get(sink);
        node.refill(rows -> Recomputation.run(node.entry, unusedId, last, rows, resources));
    }

    /** Gives subscribers the last epoch, once every other reader can see it. */
    public void publishChanges(Stamp stamp) {
        changeLogs.publish(stamp);
    }

    /** Whether a sink has committed since the last {@link #moment}, which still reads those rows from its spool. */
    public boolean hasNewSnapshot() {
        return hasNewSnapshot.get();
    }

    /** Every relation as of the last epoch. */
    public Moment moment(Stamp stamp, CatalogState catalog) {
        hasNewSnapshot.set(false);
        List<StoredRelation> stored = new ArrayList<>(deadLetters.stored());
        nodes.all().forEach(node -> stored.addAll(node.stored()));
        StoreSnapshot snapshot = resources.store().snapshot(stored);
        Map<Long, Contents> contents = new HashMap<>();
        contents.put(deadLetters.entry.id(), deadLetters.contents(snapshot));
        nodes.all().forEach(node -> contents.put(node.entry.id(), node.contents(snapshot)));
        Map<Long, Map<Integer, Long>> watermarks = new HashMap<>();
        nodes.all().forEach(node -> watermarks.put(node.entry.id(), node.watermarks()));
        return new Moment(stamp, catalog, contents, watermarks, snapshot, fills);
    }

    /** Tells the nodes that the last epoch is durable. */
    public void published(Stamp stamp, CatalogState catalog) {
        nodes.all().forEach(node -> node.published(stamp, !catalog.isHidden(node.entry.id())));
    }

    /** Does part of the work of the next {@link #freeze}, up to {@code most} entries. Returns whether any may be left. */
    public boolean writeSomeChanges(int most) {
        int left = most;
        for (Node node : nodes.all()) {
            left -= left > 0 ? node.writeSomeChanges(left) : 0;
        }
        return left == 0;
    }

    public FrozenPipeline freeze(Stamp stamp) {
        List<FrozenPipeline.FrozenNode> states = Stream.concat(Stream.of(deadLetters), nodes.all().stream())
                .map(node -> new FrozenPipeline.FrozenNode(node.entry.id(), node, node.freeze()))
                .toList();
        List<Node> gone = nodes.takeDropped();
        return new FrozenPipeline(states, changeLogs.freeze(stamp), gone, () -> nodes.releaseFeeds(gone));
    }

    /** Whether something that was dropped waits for a checkpoint before it can let go of its table, topic or slot. */
    public boolean hasDroppedHolder() {
        return nodes.hasDroppedHolder();
    }

    BatchConsumer deadLetters() {
        return deadLetters::accept;
    }

    void attach(ComputedNode node) {
        nodes.attach(node);
    }

    void subscribe(Backlog backlog, FillProgress progress) {
        List<Scan> scans = backlog.scans();
        List<Node> scanned = nodes.scanned(scans);
        scanned.forEach(Node::checkTakesDependants);
        for (int input = 0; input < scans.size(); input++) {
            scanned.get(input).dependants.add(backlog, input, scans.get(input).columns());
        }
        backlog.follow(scanned);
        backlogs.add(backlog);
        fills.add(progress);
    }

    void unsubscribe(Backlog backlog, FillProgress progress) {
        fills.remove(progress);
        nodes.all().forEach(node -> node.dependants.remove(backlog));
        backlogs.remove(backlog);
    }

    @Override
    public void close() {
        changeLogs.close();
        nodes.all().forEach(Node::close);
        deadLetters.close();
    }
}
