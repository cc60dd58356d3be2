package io.frazil.store;

import io.frazil.core.state.EntryRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts by key, added up on disk, read and then dropped. */
final class TemporaryCounts implements AutoCloseable {
    private final BackgroundWriter writer;
    private final Space space;
    private final FrozenRuns frozen;
    private @Nullable Base base;

    TemporaryCounts(BackgroundWriter writer, long owner) {
        this.writer = writer;
        space = new Space(owner, 0);
        frozen = new FrozenRuns(writer, space, Combining.ADD, true);
    }

    void add(EntryRun counts) {
        frozen.freeze(List.of(new SortedRun(counts)));
    }

    Layer scan() {
        if (base == null) {
            base = writer.acquireBase();
        }
        return MergedLayers.contents(
                frozen.after(base.lastTask()), base.scan(space, KeyRange.ALL), KeyRange.ALL, Combining.ADD);
    }

    @Override
    public void close() {
        if (base != null) {
            base.references().release();
        }
        writer.drop(space.owner());
    }
}
