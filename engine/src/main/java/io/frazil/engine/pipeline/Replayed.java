package io.frazil.engine.pipeline;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;

/**
 * How many of a relation's dead letters a replay has dealt with in each way.
 *
 * @param replayed applied, and removed
 * @param superseded removed without effect, because the row has changed since
 * @param remaining still failing
 */
public record Replayed(long replayed, long superseded, long remaining) {
    enum Outcome {
        REPLAYED,
        SUPERSEDED,
        REMAINING
    }

    static final class Tally {
        private final Multiset<Outcome> counts = EnumMultiset.create(Outcome.class);

        void add(Outcome outcome) {
            counts.add(outcome);
        }

        Replayed result() {
            return new Replayed(
                    counts.count(Outcome.REPLAYED), counts.count(Outcome.SUPERSEDED), counts.count(Outcome.REMAINING));
        }
    }
}
