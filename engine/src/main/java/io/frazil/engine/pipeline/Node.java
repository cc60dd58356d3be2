package io.frazil.engine.pipeline;

import io.frazil.core.plan.Picks;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.store.StoreSnapshot;
import io.frazil.store.StoredRelation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A running relation. In each epoch the pipeline calls {@link #beginEpoch} on every node, pushes the input, and calls
 * {@link #endEpoch} on each node after those it reads. Everything else is called between epochs.
 */
abstract class Node {
    /** As of the current epoch. */
    CatalogEntry entry;

    final Dependants dependants = new Dependants();

    Node(CatalogEntry entry) {
        this.entry = entry;
    }

    void beginEpoch(Stamp stamp) {}

    /** Follows a change of the relation's entry, once an epoch has begun and before any of its input. */
    void redefine(CatalogEntry altered) {
        entry = altered;
    }

    void endEpoch() {}

    /** Throws if no view or sink may begin to read it now. */
    void checkTakesDependants() {}

    /** Whether its dependants may ask for {@linkplain Picks fields} of structs. */
    boolean picksFields() {
        return false;
    }

    /** What reads a topic into the relation, if anything. */
    @Nullable
    Intake intake() {
        return null;
    }

    /** The log that epochs read the relation's input from, if there is one. */
    @Nullable
    Inlet inlet() {
        return intake();
    }

    /** The watermark of each column that has one, as of the last epoch that this node has ended. */
    Map<Integer, Long> watermarks() {
        return Map.of();
    }

    /** What a snapshot must include for {@link #contents}. */
    List<StoredRelation> stored() {
        return List.of();
    }

    /** The relation as of the last epoch. The caller closes it. */
    abstract Contents contents(StoreSnapshot snapshot);

    /** The last epoch is durable, and the relation is {@code visible} in it or still hidden. */
    void published(Stamp stamp, boolean visible) {}

    /** Hands up to {@code most} changed entries to the store ahead of {@link #freeze}, and returns how many. */
    int writeSomeChanges(int most) {
        return 0;
    }

    /** Hands all changes to the store, and returns the rest of what a checkpoint needs. */
    abstract NodeState freeze();

    /** On the store's thread, before the checkpoint for which this node was frozen is taken. */
    void syncForCheckpoint() {}

    /** On the store's thread, once recovery would start from {@code state} or a later one. */
    void checkpointed(NodeState state) {}

    /** Frees the node's memory. Its files stay. */
    abstract void close();

    /** The relation has been dropped, though recovery may still replay it. */
    void dropped() {
        close();
    }

    /** On any thread, once no recovery can replay the dropped relation. It may block. */
    void deleteFiles() {}
}
