package io.frazil.core.distribution;

import java.util.List;

/**
 * How the rows of a step reach one of their consumers.
 *
 * @param keys the columns that decide, if the delivery is {@link Delivery#BY_KEY}
 * @param preAggregated whether the consumer is an aggregate, and each worker sums up its rows by group before it sends
 *     them
 */
public record Route(Step source, Delivery delivery, List<Integer> keys, boolean preAggregated) {
    /** Which worker gets a row. All but the first are exchanges. */
    public enum Delivery {
        /** The one that made it. */
        DIRECT,
        /** Any: each gets a stretch of consecutive rows, so that gathering them restores their order. */
        SPLIT,
        /** The owner of its key's key group. */
        BY_KEY,
        /** The first. */
        GATHER
    }

    Route(Step source, Delivery delivery) {
        this(source, delivery, List.of(), false);
    }

    /** Whether the rows have a single owner, and must be split among the workers to be pre-aggregated. */
    public boolean splitsFirst() {
        return preAggregated && !source.isSpread();
    }

    /** The stage that hands the rows over. */
    public int sendingStage() {
        return source.stage() + (splitsFirst() ? 1 : 0);
    }

    /** The first stage that can take the rows. */
    public int arrivalStage() {
        return sendingStage() + (delivery == Delivery.DIRECT ? 0 : 1);
    }
}
