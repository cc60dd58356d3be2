package io.frazil.engine.pipeline;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The nodes as a checkpoint found them. The store's thread calls its methods, in the order they stand here. */
public final class FrozenPipeline {
    /** A node with its state, and with the identifier that it had then. */
    record FrozenNode(long id, Node node, NodeState state) {}

    private final List<FrozenNode> nodes;
    private final ChangeLogs.Frozen changeLogs;
    private final List<Node> dropped;
    private final Runnable deleteFeeds;

    FrozenPipeline(List<FrozenNode> nodes, ChangeLogs.Frozen changeLogs, List<Node> dropped, Runnable deleteFeeds) {
        this.nodes = nodes;
        this.changeLogs = changeLogs;
        this.dropped = dropped;
        this.deleteFeeds = deleteFeeds;
    }

    /** Makes the sinks' spools durable, and returns the state of each node by its identifier. */
    public Map<Long, NodeState> sync() {
        Map<Long, NodeState> states = new TreeMap<>();
        for (FrozenNode frozen : nodes) {
            frozen.node.syncForCheckpoint();
            states.put(frozen.id, frozen.state);
        }
        return states;
    }

    /** Makes the change logs durable, and returns the state of each by its relation's identifier. */
    public Map<Long, ChangeLog.State> syncChangeLogs() {
        return changeLogs.sync();
    }

    /** Lets nodes trim what only an older checkpoint needed. */
    public void checkpointed() {
        nodes.forEach(frozen -> frozen.node.checkpointed(frozen.state));
        changeLogs.checkpointed();
    }

    /** Deletes the files of the relations that were dropped before the checkpoint. It may wait for the lake. */
    public void deleteDropped() {
        changeLogs.deleteEnded().run();
        dropped.forEach(Node::deleteFiles);
        deleteFeeds.run();
    }
}
