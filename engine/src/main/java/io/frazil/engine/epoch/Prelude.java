package io.frazil.engine.epoch;

import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.pipeline.Pipeline;
import io.frazil.kafka.source.Offsets;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The database after recovery and before the loop's first epoch. No sink has started and nobody reads, so the epochs
 * that are run here take effect only with that one. Serves the thread that recovers.
 */
public final class Prelude {
    private final Timeline timeline;
    private final LongSupplier clock;

    Prelude(Timeline timeline, LongSupplier clock) {
        this.timeline = timeline;
        this.clock = clock;
    }

    public CatalogState catalog() {
        return timeline.catalog();
    }

    public Pipeline pipeline() {
        return timeline.pipeline();
    }

    /** The number of the last epoch. */
    public long epoch() {
        return timeline.stamp().number();
    }

    /** The last epoch, which the caller closes. */
    public Moment moment() {
        return timeline.moment();
    }

    public long newRelation() {
        return timeline.identifiers().newRelation();
    }

    /** Runs an epoch that reads sources up to {@code ends}, and after which the catalog is {@code edited}. */
    public void advance(Map<Long, Offsets> ends, CatalogState edited) {
        timeline.advanceUnpublished(clock.getAsLong(), ends, edited);
    }
}
