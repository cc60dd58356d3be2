package io.frazil.engine.epoch;

import io.frazil.engine.catalog.CatalogChange;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.ChangeLog;
import io.frazil.engine.pipeline.NodeState;
import io.frazil.engine.pipeline.Stamp;
import java.util.Map;

/**
 * What is stored with a checkpoint.
 *
 * @param journalPosition where the epoch after {@code stamp} begins
 * @param catalog the change from an empty catalog
 */
record Manifest(
        Stamp stamp,
        long journalPosition,
        Identifiers.Next next,
        CatalogChange catalog,
        Map<Long, NodeState> nodes,
        Map<Long, ChangeLog.State> changeLogs) {
    static final Manifest NEW_DATABASE = new Manifest(
            new Stamp(0, Long.MIN_VALUE),
            0,
            Identifiers.Next.FIRST,
            CatalogState.EMPTY.changeFrom(CatalogState.EMPTY),
            Map.of(),
            Map.of());
}
