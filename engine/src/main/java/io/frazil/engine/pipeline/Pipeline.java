package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.Measure;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All attached nodes. Only the epoch loop's thread, or recovery before it, may call this. */
public final class Pipeline implements AutoCloseable {
    private final Resources resources;
    private final Intake.Surroundings surroundings;
    private final DeadLetterNode deadLetters;
    private final ChangeLogs changeLogs;

    /** By identifier, and each after those it reads. */
    private Map<Long, Node> nodes = new LinkedHashMap<>();

    private final Collection<FillProgress> fills = new ConcurrentLinkedQueue<>();

    /** The tables that take no records for now, because a statement is racing with them. */
    private final Multiset<Long> held = ConcurrentHashMultiset.create();

    private final AtomicBoolean hasNewSnapshot = new AtomicBoolean();
    private final List<Backlog> backlogs = new ArrayList<>();
    private final List<Node> dropped = new ArrayList<>();
    /** The sources that recovery might replay, dropped ones too. */
    private final Set<Long> replayableSources = ConcurrentHashMap.newKeySet();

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

        deadLetters = new DeadLetterNode(states.getOrDefault(DeadLetters.ENTRY.id(), NodeState.NEW), resources);
        surroundings = new Intake.Surroundings(resources, deadLetters, onInput);
        catalog.all().forEach(entry -> open(entry, catalog, states));
        changeLogs = new ChangeLogs(logStates, this::node, resources);
    }

    private void open(CatalogEntry entry, CatalogState catalog, Map<Long, NodeState> states) {
        if (nodes.containsKey(entry.id())) {
            return;
        }
        NodeState state = states.get(entry.id());
        if (state != null && entry.body() instanceof Body.Computed) {
            entry.inputs().forEach(input -> open(catalog.get(input), catalog, states));
            attach(computedNode(entry, state, deadLetters(), resources));
        } else {
            openRoot(entry, states);
        }
    }

    static ComputedNode computedNode(
            CatalogEntry entry, NodeState state, BatchConsumer deadLetters, Resources resources) {
        if (entry.body() instanceof Body.Index index) {
            return new IndexNode(entry, index, state, deadLetters, resources);
        }
        if (entry.body() instanceof Body.IcebergSink sink) {
            return new SinkNode(entry, sink, state, deadLetters, resources);
        }
        if (entry.body() instanceof Body.KafkaSink sink) {
            return new KafkaSinkNode(entry, sink, state, deadLetters, resources);
        }
        if (entry.body() instanceof Body.BlackholeSink sink) {
            return new BlackholeNode(entry, sink, state, deadLetters, resources);
        }
        return new ViewNode(entry, (Body.MaterializedView) entry.body(), state, deadLetters, resources);
    }

    /** The tables and sources that may take no input, because a sink that they feed is full. */
    public Set<Long> blockedInputs() {
        Set<Long> blocked = new HashSet<>();
        for (Node node : nodes.values()) {
            if (node instanceof SpoolingNode sink) {
                blocked.addAll(sink.blockedInputs());
            }
        }
        return blocked;
    }

    /**
     * For each source that has records waiting, where to read up to so that together they take about {@code bytes}. A source whose idle partitions are due by {@code now} is among them.
     */
    public Map<Long, Offsets> nextInput(long bytes, Set<Long> blocked, long now) {
        Map<Long, Inlet> waiting = new TreeMap<>();
        int partitions = 0;
        for (Node node : nodes.values()) {
            Inlet inlet = openInlet(node, blocked);
            int behind = inlet == null ? 0 : inlet.partitionsBehind();
            if (inlet != null && (behind > 0 || inlet.dueTime() <= now)) {
                waiting.put(node.entry.id(), inlet);
                partitions += Math.max(1, behind);
            }
        }
        long share = Math.max(1, bytes / Math.max(1, partitions));
        Map<Long, Offsets> ends = new TreeMap<>();
        waiting.forEach((id, inlet) -> ends.put(id, inlet.nextEnds(share)));
        return ends;
    }

    /** Whether the last {@link #nextInput}, which gave these sources, left out records for lack of room. */
    public boolean hasLeftInput(Set<Long> sources) {
        for (long source : sources) {
            Intake intake = nodes.containsKey(source) ? node(source).intake() : null;
            if (intake != null && intake.hasLeftRecords()) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Inlet openInlet(Node node, Set<Long> blocked) {
        Inlet inlet = node.inlet();
        return inlet == null || blocked.contains(node.entry.id()) || held.contains(node.entry.id()) ? null : inlet;
    }

    /** On any thread, keeps records from a table, from the next epoch until the result is run. */
    public Runnable holdInput(long table) {
        held.add(table);
        return () -> {
            held.remove(table);
            surroundings.onInput().run();
        };
    }

    /** Sets who hears what the next replay of a relation's dead letters has done. */
    public void afterReplay(long relation, Consumer<Replayed> listener) {
        requireNonNull(node(relation).intake()).afterReplay(listener);
    }

    /** The earliest time at which a view or a watermark changes without input, or {@link Long#MAX_VALUE}. */
    public long dueTime(Set<Long> blocked) {
        long due = deadLetters.dueTime();
        for (Node node : nodes.values()) {
            Inlet inlet = openInlet(node, blocked);
            if (node instanceof ComputedNode computed) {
                due = Math.min(due, computed.dueTime());
            } else if (inlet != null) {
                due = Math.min(due, inlet.dueTime());
            }
        }
        return due;
    }

    /** Runs an epoch, after which the catalog is {@code catalog}. */
    public void run(Stamp stamp, List<Changes> writes, Map<Long, Offsets> ends, CatalogState catalog, boolean altered) {
        nodes.values().forEach(node -> node.beginEpoch(stamp));
        deadLetters.beginEpoch(stamp);
        changeLogs.beginEpoch(stamp);
        if (altered) {
            redefine(catalog);
        }
        for (Changes changes : writes) {
            if (DeadLetters.owns(changes.table())) {
                changes.rows().forEach(rows -> deadLetters.apply(changes.table(), rows));
            } else {
                changes.rows().forEach(((TableNode) node(changes.table()))::apply);
            }
        }
        if (altered) {
            nodes.values().stream().map(Node::intake).filter(Objects::nonNull).forEach(Intake::replayIfAsked);
        }
        ends.forEach((source, offsets) -> requireNonNull(node(source).inlet()).read(offsets, stamp));
        nodes.values().forEach(Node::endEpoch);
        deadLetters.endEpoch();
        backlogs.forEach(backlog -> backlog.endEpoch(stamp));
        changeLogs.endEpoch(stamp);
        if (altered) {
            follow(catalog);
            changeLogs.startRetained(catalog, stamp);
        }
    }

    /** Before an epoch's input, lets go of all that would not fit the catalog after it, and alters the rest. */
    private void redefine(CatalogState catalog) {
        changeLogs.endOutdated(catalog);
        backlogs.forEach(backlog -> abandonIfOutdated(backlog, catalog));
        List<CatalogEntry> replaced = new ArrayList<>();
        Set<Long> storages = catalog.all().stream().map(CatalogEntry::storage).collect(toSet());
        for (Node node : nodes.values()) {
            if (node instanceof ComputedNode computed && !storages.contains(node.entry.storage())) {
                computed.detach();
                catalog.find(node.entry.id()).ifPresent(replaced::add);
            }
        }
        List<Switch> switches = replaced.stream().map(this::switchTo).toList();
        for (Node node : nodes.values()) {
            catalog.find(node.entry.id())
                    .filter(entry -> !entry.equals(node.entry))
                    .ifPresent(node::redefine);
        }
        if (!switches.isEmpty()) {
            Map<Long, Node> ordered = new LinkedHashMap<>();
            nodes.values().forEach(node -> addAfterInputs(node, ordered));
            nodes = ordered;
            switches.forEach(Switch::tellDependants);
        }
    }

    private void abandonIfOutdated(Backlog backlog, CatalogState catalog) {
        for (Scan scan : backlog.scans()) {
            Node input = nodes.get(scan.relation());
            CatalogEntry now = catalog.find(scan.relation()).orElse(null);
            if (input != null && (now == null || now.storage() != input.entry.storage() || !now.serves(scan))) {
                backlog.abandon(
                        now == null ? CatalogState.droppedConcurrently() : CatalogState.alteredConcurrently(now));
                input.dependants.remove(backlog);
            }
        }
    }

    private Switch switchTo(CatalogEntry entry) {
        ViewNode old = (ViewNode) node(entry.id());
        ViewNode successor = (ViewNode) node(entry.storage());
        Switch change = new Switch(old, successor, resources);
        nodes.remove(entry.storage());
        nodes.put(entry.id(), successor);
        successor.redefine(entry);
        for (Node node : nodes.values()) {
            if (node instanceof ComputedNode computed) {
                computed.replaceInput(old, successor);
            }
        }
        drop(old);
        return change;
    }

    private static void addAfterInputs(Node node, Map<Long, Node> ordered) {
        if (!ordered.containsKey(node.entry.id())) {
            if (node instanceof ComputedNode computed) {
                computed.inputs().forEach(input -> addAfterInputs(input, ordered));
            }
            ordered.put(node.entry.id(), node);
        }
    }

    /** Begins to follow the difference between two views, unless nobody would be owed it. */
    public Optional<HeadStart> startDifference(long old, long successor) {
        return HeadStart.begin((ViewNode) node(old), (ViewNode) node(successor), resources);
    }

    /** Whether putting one view in the place of another now would take a row from a dependant. */
    public boolean switchRetracts(long old, long successor) {
        return Switch.retracts((ViewNode) node(old), (ViewNode) node(successor), resources);
    }

    /** A reader of a relation's changes, which are kept from {@code last} on if they were not already. */
    public ChangeReader readChanges(long relation, Stamp last) {
        if (node(relation) instanceof ComputedNode computed && computed.failure() != null) {
            throw computed.failure();
        }
        return new ChangeReader(changeLogs.of(relation, last, false), resources);
    }

    /** What the operators of a view or sink have done. One that is to replace another is still known by its storage. */
    public Map<PlanNode, Measure> measures(CatalogEntry entry) {
        return ((ComputedNode) node(nodes.containsKey(entry.storage()) ? entry.storage() : entry.id())).measures();
    }

    /** Refuses a sink that a view or sink reads. Then none can begin to until the result is run, on any thread. */
    public Runnable excludeDependants(long sink) {
        return ((SinkNode) node(sink)).excludeDependants();
    }

    /** Fails a view or sink for good. That is not journaled, so only a checkpoint makes it last. */
    public void fail(long relation, String reason) {
        ((ComputedNode) node(relation)).fail(reason);
    }

    /** Gives an upsert sink that has forgotten its rows all of them again, for its next epoch. That is not journaled. */
    public void refill(long sink, long unusedId, Moment last) {
        SinkNode node = (SinkNode) node(sink);
        node.refill(rows -> Recomputation.run(node.entry, unusedId, last, rows, resources));
    }

    /** Gives subscribers the last epoch, once every other reader can see it. */
    public void publishChanges(Stamp stamp) {
        changeLogs.publish(stamp);
    }

    private void drop(Node node) {
        node.dropped();
        resources.store().drop(node.entry.storage());
        dropped.add(node);
    }

    /**
     * Opens new tables and sources, and closes what was dropped. A new view or sink is attached by its {@link Backfill}.
     * Replay finds none, and needs none: one that was ever revealed is in a checkpoint.
     */
    private void follow(CatalogState catalog) {
        for (Node node : List.copyOf(nodes.values())) {
            if (catalog.find(node.entry.id()).isEmpty()) {
                nodes.remove(node.entry.id());
                drop(node);
            }
        }
        for (CatalogEntry entry : catalog.all()) {
            if (!nodes.containsKey(entry.id())) {
                openRoot(entry, Map.of());
            }
        }
    }

    private void openRoot(CatalogEntry entry, Map<Long, NodeState> states) {
        NodeState state = states.get(entry.id());
        if (entry.body() instanceof Body.IcebergSource) {
            nodes.put(entry.id(), new IcebergSourceNode(entry, resources.warehouse()));
        } else if (entry.body() instanceof Body.CaptureSource) {
            replayableSources.add(entry.id());
            nodes.put(entry.id(), new CaptureNode(entry, requireNonNullElse(state, NodeState.NEW), surroundings));
        } else if (entry.body().capturedFrom().isPresent()) {
            CaptureNode source =
                    (CaptureNode) node(entry.body().capturedFrom().get().source());
            nodes.put(
                    entry.id(),
                    new CapturedTableNode(entry, requireNonNullElse(state, NodeState.NEW), source, surroundings));
        } else if (entry.body().connector().isPresent()) {
            replayableSources.add(entry.id());
            nodes.put(
                    entry.id(),
                    entry.body() instanceof Body.Table
                            ? new ConnectorTableNode(entry, state, surroundings)
                            : new SourceNode(entry, state, surroundings));
        } else if (entry.body() instanceof Body.Table) {
            nodes.put(entry.id(), new TableNode(entry, requireNonNullElse(state, NodeState.NEW), resources));
        }
    }

    /** Whether a sink has committed since the last {@link #moment}, which still reads those rows from its spool. */
    public boolean hasNewSnapshot() {
        return hasNewSnapshot.get();
    }

    /** Every relation as of the last epoch. */
    public Moment moment(Stamp stamp, CatalogState catalog) {
        hasNewSnapshot.set(false);
        List<StoredRelation> stored = new ArrayList<>(deadLetters.stored());
        nodes.values().forEach(node -> stored.addAll(node.stored()));
        StoreSnapshot snapshot = resources.store().snapshot(stored);
        Map<Long, Contents> contents = new HashMap<>();
        contents.put(deadLetters.entry.id(), deadLetters.contents(snapshot));
        nodes.forEach((id, node) -> contents.put(id, node.contents(snapshot)));
        Map<Long, Map<Integer, Long>> watermarks = new HashMap<>();
        nodes.forEach((id, node) -> watermarks.put(id, node.watermarks()));
        return new Moment(stamp, catalog, contents, watermarks, snapshot, fills);
    }

    /** Tells the nodes that the last epoch is durable. */
    public void published(Stamp stamp, CatalogState catalog) {
        nodes.forEach((id, node) -> node.published(stamp, !catalog.isHidden(id)));
    }

    /** Does part of the work of the next {@link #freeze}, up to {@code most} entries. Returns whether any may be left. */
    public boolean writeSomeChanges(int most) {
        int left = most;
        for (Node node : nodes.values()) {
            left -= left > 0 ? node.writeSomeChanges(left) : 0;
        }
        return left == 0;
    }

    public FrozenPipeline freeze(Stamp stamp) {
        List<FrozenPipeline.FrozenNode> states = Stream.concat(Stream.of(deadLetters), nodes.values().stream())
                .map(node -> new FrozenPipeline.FrozenNode(node.entry.id(), node, node.freeze()))
                .toList();
        List<Node> gone = List.copyOf(dropped);
        dropped.clear();
        return new FrozenPipeline(states, changeLogs.freeze(stamp), gone, () -> {
            gone.forEach(node -> replayableSources.remove(node.entry.id()));
            resources.feeds().retainOnly(replayableSources);
        });
    }

    /** Whether something that was dropped waits for a checkpoint before it can let go of its table, topic or slot. */
    public boolean hasDroppedHolder() {
        return dropped.stream().anyMatch(node -> node instanceof SpoolingNode || node instanceof CaptureNode);
    }

    BatchConsumer deadLetters() {
        return deadLetters::accept;
    }

    void attach(ComputedNode node) {
        node.attach(scanned(node.scans()), deadLetters());
        if (node instanceof SinkNode sink) {
            sink.whenSnapshotChanges(() -> {
                hasNewSnapshot.set(true);
                surroundings.onInput().run();
            });
        }
        nodes.put(node.entry.id(), node);
    }

    void subscribe(Backlog backlog, FillProgress progress) {
        List<Scan> scans = backlog.scans();
        List<Node> scanned = scanned(scans);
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
        nodes.values().forEach(node -> node.dependants.remove(backlog));
        backlogs.remove(backlog);
    }

    private List<Node> scanned(List<Scan> scans) {
        return scans.stream().map(scan -> node(scan.relation())).toList();
    }

    private Node node(long id) {
        Node node = id == deadLetters.entry.id() ? deadLetters : nodes.get(id);
        if (node == null) {
            throw CatalogState.droppedConcurrently();
        }
        return node;
    }

    @Override
    public void close() {
        changeLogs.close();
        nodes.values().forEach(Node::close);
        deadLetters.close();
    }
}
