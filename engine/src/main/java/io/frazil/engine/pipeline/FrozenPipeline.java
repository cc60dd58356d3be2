package io.frazil.engine.pipeline;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The nodes as a checkpoint found them. The store's thread calls its methods, in the order they stand here. */
public final class FrozenPipeline {
    private final Map<Node, NodeState> nodes;
    private final List<Node> dropped;
    private final Runnable deleteFeeds;

    FrozenPipeline(Map<Node, NodeState> nodes, List<Node> dropped, Runnable deleteFeeds) {
        this.nodes = nodes;
        this.dropped = dropped;
        this.deleteFeeds = deleteFeeds;
    }

    /** Makes the sinks' spools durable, and returns the state of each node by its identifier. */
    public Map<Long, NodeState> sync() {
        Map<Long, NodeState> states = new TreeMap<>();
        nodes.forEach((node, state) -> {
            node.syncForCheckpoint();
            states.put(node.entry.id(), state);
        });
        return states;
    }

    /** Lets nodes trim what only an older checkpoint needed. */
    public void checkpointed() {
        nodes.forEach(Node::checkpointed);
    }

    /** Deletes the files of the relations that were dropped before the checkpoint. It may wait for the lake. */
    public void deleteDropped() {
        dropped.forEach(Node::deleteFiles);
        deleteFeeds.run();
    }
}
