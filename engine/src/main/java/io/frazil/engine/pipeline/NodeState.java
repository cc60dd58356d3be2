package io.frazil.engine.pipeline;

import io.frazil.iceberg.SinkState;
import io.frazil.kafka.source.Offsets;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpoint keeps of a node outside the store. Each kind of node uses the components that apply to it.
 *
 * @param failure why a view or sink is no longer maintained
 */
public record NodeState(
        long rows,
        Offsets applied,
        @Nullable SinkState sink,
        @Nullable String failure,
        WatermarkTracker.@Nullable State watermark) {
    static final NodeState NEW = new NodeState(0, Offsets.NONE, null, null);

    /** The state of a node that makes no watermark of its own. */
    NodeState(long rows, Offsets applied, @Nullable SinkState sink, @Nullable String failure) {
        this(rows, applied, sink, failure, null);
    }
}
