package io.frazil.engine.epoch;

import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.pipeline.Backfill;
import io.frazil.engine.pipeline.Changes;
import io.frazil.engine.pipeline.Pipeline;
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
 * @param preconditions what the pipeline must be like for the edited catalog to take effect
 * @param alone whether it needs an epoch without other commits, as a change to existing relations does
 * @param filled a view or sink to attach. The commit then also waits for a checkpoint, which alone makes it durable
 */
public record Commit(
        List<Changes> writes,
        Map<Long, TableWrites> checked,
        UnaryOperator<CatalogState> edit,
        List<Precondition> preconditions,
        boolean alone,
        @Nullable Backfill filled) {
    /** Throws if it does not hold. It runs on the loop. */
    public interface Precondition {
        void check(Pipeline pipeline, CatalogState edited);
    }

    /** Adds a hidden relation, which comes with its node if it has been {@code filled}. */
    public static Commit creating(CatalogEntry entry, @Nullable Backfill filled) {
        return new Commit(List.of(), Map.of(), catalog -> catalog.withHidden(entry), List.of(), false, filled);
    }

    public static Commit of(UnaryOperator<CatalogState> edit) {
        return new Commit(List.of(), Map.of(), edit, List.of(), false, null);
    }

    public static Commit of(Changes changes) {
        return new Commit(List.of(changes), Map.of(), UnaryOperator.identity(), List.of(), false, null);
    }
}
