package io.frazil.engine.pipeline;

import io.frazil.iceberg.SinkState;
import io.frazil.kafka.source.Offsets;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpoint keeps of a node outside the store. Each kind of node uses the components that apply to it.
 *
 * @param rowsNumbered how many row ids a table has given to records
 * @param failure why a view or sink is no longer maintained
 */
public record NodeState(
        long rows,
        Offsets applied,
        @Nullable SinkState sink,
        @Nullable String failure,
        WatermarkTracker.@Nullable State watermark,
        long rowsNumbered,
        DeadLetterNode.@Nullable Expiry expiry) {
    static final NodeState NEW = new NodeState(0, Offsets.NONE, null, null);

    /** The state of a node that makes no watermark of its own. */
    NodeState(long rows, Offsets applied, @Nullable SinkState sink, @Nullable String failure) {
        this(rows, applied, sink, failure, null);
    }

    NodeState(
            long rows,
            Offsets applied,
            @Nullable SinkState sink,
            @Nullable String failure,
            WatermarkTracker.@Nullable State watermark) {
        this(rows, applied, sink, failure, watermark, 0, null);
    }

    NodeState withRowsNumbered(long count) {
        return new NodeState(rows, applied, sink, failure, watermark, count, expiry);
    }

    NodeState withExpiry(DeadLetterNode.@Nullable Expiry now) {
        return new NodeState(rows, applied, sink, failure, watermark, rowsNumbered, now);
    }

    /** This state of a table, with that of its {@link Intake}. */
    NodeState withIntake(NodeState intake) {
        return new NodeState(rows, intake.applied, sink, failure, intake.watermark, rowsNumbered, expiry);
    }
}
