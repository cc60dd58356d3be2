package io.frazil.engine.epoch;

import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Backfill;
import io.frazil.engine.pipeline.Changes;
import io.frazil.store.TableWrites;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Something for the loop to do in one epoch, wholly or not at all.
 *
 * @param checked by table, the writes that must not conflict with another transaction's
 * @param edit changes the catalog, or throws if it cannot. It runs on the loop, so it must be quick
 * @param filled a view or sink to attach. The commit then also waits for a checkpoint, which alone makes it durable
 */
public record Commit(
        List<Changes> writes,
        Map<Long, TableWrites> checked,
        UnaryOperator<CatalogState> edit,
        @Nullable Backfill filled) {
    public static Commit of(UnaryOperator<CatalogState> edit) {
        return new Commit(List.of(), Map.of(), edit, null);
    }

    public static Commit of(Changes changes) {
        return new Commit(List.of(changes), Map.of(), UnaryOperator.identity(), null);
    }
}
