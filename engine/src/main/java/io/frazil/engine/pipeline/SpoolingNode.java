package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.plan.Plan;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.iceberg.SourceOffset;
import io.frazil.kafka.source.Offsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A sink that spools its rows for a thread of its own to deliver. A row that fails goes to the dead letters. */
abstract class SpoolingNode extends ComputedNode {
    /** The tables and sources that feed it, directly or not. */
    private final Map<Long, Node> roots = new TreeMap<>();

    private Set<Long> rootIds = Set.of();
    private boolean attached;

    SpoolingNode(CatalogEntry entry, Plan plan, NodeState state, BatchConsumer deadLetters, Resources resources) {
        super(entry, plan, state, deadLetters, resources);
    }

    /** Whether it is delivering, and what it has yet to deliver fills its quota. */
    abstract boolean isFull();

    @Override
    void attach(List<Node> scanned, BatchConsumer pipelineLetters) {
        super.attach(scanned, pipelineLetters);
        attached = true;
        findRoots();
    }

    @Override
    void replaceInput(Node old, Node successor) {
        super.replaceInput(old, successor);
        rootIds = Set.of();
    }

    @Override
    void errors(Batch errors) {
        skip(errors);
    }

    /** Whether it has been filled, and is part of the pipeline. */
    final boolean isAttached() {
        return attached;
    }

    /** The tables and sources that must wait because the spool is full. */
    final Set<Long> blockedInputs() {
        return isFull() ? rootIds : Set.of();
    }

    final Set<Long> rootIds() {
        return rootIds;
    }

    /** The logs that feed it, directly or not. */
    final Stream<Inlet> sources() {
        findRoots();
        return roots.values().stream().flatMap(root -> Stream.ofNullable(root.inlet()));
    }

    /** By their identifiers, how far those sources have been applied. */
    final Map<Long, Offsets> appliedOffsets() {
        findRoots();
        Map<Long, Offsets> applied = new TreeMap<>();
        roots.forEach((id, root) -> {
            Inlet inlet = root.inlet();
            if (inlet != null) {
                applied.put(
                        id,
                        new Offsets(inlet.offsets().stream()
                                .map(SourceOffset::offset)
                                .toList()));
            }
        });
        return applied;
    }

    /** Finds them again if a view on the way to them may have been replaced. */
    private void findRoots() {
        if (!rootIds.isEmpty()) {
            return;
        }
        roots.clear();
        addRoots(this);
        rootIds = new TreeSet<>(roots.keySet());
    }

    private void addRoots(Node node) {
        if (node instanceof ComputedNode computed) {
            computed.inputs().forEach(this::addRoots);
        } else {
            roots.put(node.entry.id(), node);
            if (node instanceof CapturedTableNode table) {
                addRoots(table.source());
            }
        }
    }
}
