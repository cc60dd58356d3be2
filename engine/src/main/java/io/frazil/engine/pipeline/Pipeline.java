package io.frazil.engine.pipeline;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.Scan;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** All attached nodes. Only the epoch loop's thread, or recovery before it, may call this. */
public final class Pipeline implements AutoCloseable {
    private final Resources resources;
    private final Runnable onInput;
    private final DeadLetterNode deadLetters;
    /** By identifier, which puts each node after those it reads. */
    private final Map<Long, Node> nodes = new TreeMap<>();

    private final List<Backlog> backlogs = new ArrayList<>();
    private final List<Node> dropped = new ArrayList<>();
    /** The sources that recovery might replay, dropped ones too. */
    private final Set<Long> replayableSources = ConcurrentHashMap.newKeySet();

    /**
     * Opens the nodes of a checkpoint.
     *
     * @param onInput is run, on any thread, when a source has more records
     */
    public Pipeline(CatalogState catalog, Map<Long, NodeState> states, Resources resources, Runnable onInput) {
        this.resources = resources;
        this.onInput = onInput;
        deadLetters = new DeadLetterNode(states.getOrDefault(DeadLetters.ENTRY.id(), NodeState.NEW), resources);
        for (CatalogEntry entry : catalog.all()) {
            NodeState state = states.get(entry.id());
            if (state != null && entry.body() instanceof Body.Computed) {
                attach(computedNode(entry, state, deadLetters(), resources));
            } else {
                openRoot(entry, states);
            }
        }
    }

    static ComputedNode computedNode(
            CatalogEntry entry, NodeState state, BatchConsumer deadLetters, Resources resources) {
        if (entry.body() instanceof Body.IcebergSink sink) {
            return new SinkNode(entry, sink, state, deadLetters, resources);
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
            if (node instanceof SinkNode sink) {
                blocked.addAll(sink.blockedInputs());
            }
        }
        return blocked;
    }

    /**
 * For each source that has records waiting, where to read up to so that together they take about {@code bytes}. A source whose idle partitions are due by {@code now} is among them.
 */
public Map<Long, Offsets> nextInput(long bytes, Set<Long> blocked, long now) {
        List<SourceNode> waiting = new ArrayList<>();
        int partitions = 0;
        for (Node node : nodes.values()) {
            if (node instanceof SourceNode source && !blocked.contains(node.entry.id())) {
int behind = source.partitionsBehind();
if (behind > 0 || source.dueTime() <= now) { waiting.add(source); partitions += Math.max(1, behind); } }
        }
        Map<Long, Offsets> ends = new TreeMap<>();
        for (SourceNode source : waiting) {
            ends.put(source.entry.id(), source.nextEnds(Math.max(1, bytes / partitions)));
        }
        return ends;
    }

    /** The earliest time at which a view or a watermark changes without input, or {@link Long#MAX_VALUE}. */
    public long dueTime(Set<Long> blocked) {
        long due = Long.MAX_VALUE;
        for (Node node : nodes.values()) {
            if (node instanceof ComputedNode computed) {
                due = Math.min(due, computed.dueTime());
            } else if (node instanceof SourceNode source && !blocked.contains(node.entry.id())) { due = Math.min(due, source.dueTime()); }
        }
        return due;
    }

    /** Runs an epoch, after which the catalog is {@code catalog}. */
    public void run(Stamp stamp, List<Changes> writes, Map<Long, Offsets> ends, CatalogState catalog, boolean altered) {
        nodes.values().forEach(node -> node.beginEpoch(stamp));
        if (altered) {
            applySettings(catalog);
        }
        for (Changes changes : writes) {
            ((TableNode) node(changes.table())).apply(changes.rows());
        }
        ends.forEach((source, offsets) -> ((SourceNode) node(source)).read(offsets, stamp, deadLetters()));
        nodes.values().forEach(Node::endEpoch);
        deadLetters.endEpoch();
        backlogs.forEach(backlog -> backlog.endEpoch(stamp));
        if (altered) {
            follow(catalog);
        }
    }

    private void applySettings(CatalogState catalog) {
        for (CatalogEntry entry : catalog.all()) {
            if (nodes.get(entry.id()) instanceof ViewNode view
                    && entry.body() instanceof Body.MaterializedView body
                    && body.skipsErrors()) {
                view.startSkippingErrors();
            }
            if (nodes.get(entry.id()) instanceof SourceNode source && entry.body() instanceof Body.Source body) {
                source.setPaused(body.paused());
            }
        }
    }

    /**
     * Opens new tables and sources, and closes what was dropped. A new view or sink is attached by its {@link Backfill}.
     * Replay finds none, and needs none: one that was ever revealed is in a checkpoint.
     */
    private void follow(CatalogState catalog) {
        for (Node node : List.copyOf(nodes.values())) {
            if (catalog.find(node.entry.id()).isEmpty()) {
                nodes.remove(node.entry.id());
                node.dropped();
                resources.store().drop(node.entry.id());
                dropped.add(node);
            }
        }
        for (CatalogEntry entry : catalog.all()) {
            if (!nodes.containsKey(entry.id())) {
                openRoot(entry, Map.of());
            }
        }
    }

    private void openRoot(CatalogEntry entry, Map<Long, NodeState> states) {
        if (entry.body() instanceof Body.Table) {
            nodes.put(entry.id(), new TableNode(entry, states.getOrDefault(entry.id(), NodeState.NEW), resources));
        } else if (entry.body() instanceof Body.Source body) {
            replayableSources.add(entry.id());
            SourceNode source = new SourceNode(entry, body, states.get(entry.id()), resources);
            source.feed().onGrowth(onInput);
            nodes.put(entry.id(), source);
        }
    }

    /** Every relation as of the last epoch. */
    public Moment moment(Stamp stamp, CatalogState catalog) {
        List<StoredRelation> stored = new ArrayList<>(deadLetters.stored());
        nodes.values().forEach(node -> stored.addAll(node.stored()));
        StoreSnapshot snapshot = resources.store().snapshot(stored);
        Map<Long, Contents> contents = new HashMap<>();
        contents.put(deadLetters.entry.id(), deadLetters.contents(snapshot));
        nodes.forEach((id, node) -> contents.put(id, node.contents(snapshot)));
        Map<Long, Map<Integer, Long>> watermarks = new HashMap<>();
nodes.forEach((id, node) -> watermarks.put(id, node.watermarks()));
return new Moment(stamp, catalog, contents, watermarks, snapshot);
    }

    /** Tells the nodes that the last epoch is durable. */
    public void published(Stamp stamp, CatalogState catalog) {
        nodes.forEach((id, node) -> node.published(stamp, !catalog.isHidden(id)));
    }

    public FrozenPipeline freeze() {
        Map<Node, NodeState> states = new LinkedHashMap<>();
        states.put(deadLetters, deadLetters.freeze());
        nodes.values().forEach(node -> states.put(node, node.freeze()));
        List<Node> gone = List.copyOf(dropped);
        dropped.clear();
        return new FrozenPipeline(states, gone, () -> {
            gone.forEach(node -> replayableSources.remove(node.entry.id()));
            resources.feeds().retainOnly(replayableSources);
        });
    }

    /** Whether a dropped sink waits for a checkpoint before it can let go of its table. */
    public boolean hasDroppedSink() {
        return dropped.stream().anyMatch(SinkNode.class::isInstance);
    }

    BatchConsumer deadLetters() {
        return deadLetters::accept;
    }

    void attach(ComputedNode node) {
        node.attach(scanned(node.scans()), deadLetters());
        nodes.put(node.entry.id(), node);
    }

    void subscribe(Backlog backlog, List<Scan> scans) {
        List<Node> scanned = scanned(scans);
        for (int input = 0; input < scans.size(); input++) {
            scanned.get(input).dependants.add(backlog, input, scans.get(input).columns());
        }
        backlog.follow(scanned);
backlogs.add(backlog);
    }

    void unsubscribe(Backlog backlog) {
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
        nodes.values().forEach(Node::close);
        deadLetters.close();
    }
}
