package io.frazil.engine.pipeline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.Scan;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The attached nodes: opens, wires, replaces and drops them as the catalog says. It belongs to the pipeline's thread. */
final class Nodes {
    private final Resources resources;
    private final Intake.Surroundings surroundings;
    private final DeadLetterNode deadLetters;
    private final Runnable onSnapshot;

    /** By identifier, and each after those it reads. */
    private Map<Long, Node> nodes = new LinkedHashMap<>();

    /** Those that no checkpoint has found gone yet. */
    private final List<Node> dropped = new ArrayList<>();

    /** The sources that recovery might replay, dropped ones too. */
    private final Set<Long> replayableSources = ConcurrentHashMap.newKeySet();

    /**
     * Opens the nodes of a checkpoint.
     *
     * @param onInput is run, on any thread, when a source has more records
     * @param onSnapshot is run, on any thread, when a sink has a new snapshot
     */
    Nodes(
            CatalogState catalog,
            Map<Long, NodeState> states,
            Resources resources,
            Runnable onInput,
            Runnable onSnapshot) {
        this.resources = resources;
        this.onSnapshot = onSnapshot;
        deadLetters = new DeadLetterNode(states.getOrDefault(DeadLetters.ENTRY.id(), NodeState.NEW), resources);
        surroundings = new Intake.Surroundings(resources, deadLetters, onInput);
        catalog.all().forEach(entry -> open(entry, catalog, states));
    }

    private void open(CatalogEntry entry, CatalogState catalog, Map<Long, NodeState> states) {
        if (nodes.containsKey(entry.id())) {
            return;
        }
        NodeState state = states.get(entry.id());
        if (state != null && entry.body() instanceof Body.Computed) {
            entry.inputs().forEach(input -> open(catalog.get(input), catalog, states));
            attach(computedNode(entry, state, deadLetters::accept, resources));
        } else {
            openRoot(entry, states);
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
                    (CaptureNode) get(entry.body().capturedFrom().get().source());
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

    static ComputedNode computedNode(
            CatalogEntry entry, NodeState state, BatchConsumer deadLetters, Resources resources) {
        if (entry.body() instanceof Body.Index index) {
            return new IndexNode(entry, index, state, deadLetters, resources);
        }
        if (entry.body() instanceof Body.IcebergSink sink) {
            return new IcebergSinkNode(entry, sink, state, deadLetters, resources);
        }
        if (entry.body() instanceof Body.KafkaSink sink) {
            return new KafkaSinkNode(entry, sink, state, deadLetters, resources);
        }
        if (entry.body() instanceof Body.BlackholeSink sink) {
            return new BlackholeNode(entry, sink, state, deadLetters, resources);
        }
        return new ViewNode(entry, (Body.MaterializedView) entry.body(), state, deadLetters, resources);
    }

    void attach(ComputedNode node) {
        node.attach(scanned(node.scans()), deadLetters::accept);
        if (node instanceof IcebergSinkNode sink) {
            sink.whenSnapshotChanges(onSnapshot);
        }
        nodes.put(node.entry.id(), node);
    }

    DeadLetterNode deadLetters() {
        return deadLetters;
    }

    /** All but that of the dead letters, each after those it reads. */
    Collection<Node> all() {
        return nodes.values();
    }

    @Nullable
    Node find(long id) {
        return nodes.get(id);
    }

    boolean has(long id) {
        return nodes.containsKey(id);
    }

    Node get(long id) {
        Node node = id == deadLetters.entry.id() ? deadLetters : nodes.get(id);
        if (node == null) {
            throw CatalogState.droppedConcurrently();
        }
        return node;
    }

    List<Node> scanned(List<Scan> scans) {
        return scans.stream().map(scan -> get(scan.relation())).toList();
    }

    /** Detaches the views and sinks that the catalog no longer has, switches to replacements, and alters the rest. */
    void redefine(CatalogState catalog) {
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

    private Switch switchTo(CatalogEntry entry) {
        ViewNode old = (ViewNode) get(entry.id());
        ViewNode successor = (ViewNode) get(entry.storage());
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

    /**
     * Opens new tables and sources, and closes what was dropped. A new view or sink is attached by its {@link Backfill}.
     * Replay finds none, and needs none: one that was ever revealed is in a checkpoint.
     */
    void follow(CatalogState catalog) {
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

    private void drop(Node node) {
        node.dropped();
        resources.store().drop(node.entry.storage());
        dropped.add(node);
    }

    boolean hasDroppedHolder() {
        return dropped.stream().anyMatch(node -> node instanceof SpoolingNode || node instanceof CaptureNode);
    }

    /** Those dropped since the last call. */
    List<Node> takeDropped() {
        List<Node> gone = List.copyOf(dropped);
        dropped.clear();
        return gone;
    }

    /** On any thread, deletes the feeds of dropped nodes, once recovery cannot replay them. */
    void releaseFeeds(List<Node> gone) {
        gone.forEach(node -> replayableSources.remove(node.entry.id()));
        resources.feeds().retainOnly(replayableSources);
    }
}
