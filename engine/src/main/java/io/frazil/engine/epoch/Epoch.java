package io.frazil.engine.epoch;

import io.frazil.engine.catalog.CatalogChange;
import io.frazil.engine.pipeline.Changes;
import io.frazil.engine.pipeline.Stamp;
import io.frazil.kafka.source.Offsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to run an epoch again.
 *
 * @param ends for each source that advances, the offsets that it is read up to
 */
record Epoch(
        Stamp stamp,
        List<Changes> writes,
        Map<Long, Offsets> ends,
        @Nullable CatalogChange catalogChange,
        Identifiers.Next next) {}
