package io.frazil.store;

import io.frazil.core.state.EntryRun;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts by key, kept on disk, read and then dropped. Each run has a space of its own, so it is written in sequence and
 * without reading, and a scan adds them up. Only once there are very many are runs added to earlier ones.
 */
final class TemporaryCounts implements AutoCloseable {
    private static final int MOST_SPACES = 256;

    private final BackgroundWriter writer;
    private final long owner;
    private final List<FrozenRuns> spaces = new ArrayList<>();
    /** The runs that {@link #base} lacks. */
    private final List<SortedRun> unstored = new ArrayList<>();

    private int nextSpace;
    private @Nullable Base base;

    TemporaryCounts(BackgroundWriter writer, long owner) {
        this.writer = writer;
        this.owner = owner;
    }

    void add(EntryRun counts) {
        if (nextSpace == spaces.size()) {
            spaces.add(new FrozenRuns(writer, new Space(owner, nextSpace), Combining.ADD, true));
        }
        spaces.get(nextSpace).freeze(List.of(new SortedRun(counts)));
        nextSpace = (nextSpace + 1) % MOST_SPACES;
    }

    Layer scan() {
        if (base == null) {
            base = writer.withBase(newest -> {
                spaces.forEach(space -> unstored.addAll(space.unstored()));
                return newest;
            });
        }
        List<Layer> layers = new ArrayList<>();
        unstored.forEach(run -> layers.add(run.scan(KeyRange.ALL)));
        for (int number = 0; number < spaces.size(); number++) {
            layers.add(base.scan(new Space(owner, number), KeyRange.ALL));
        }
        return MergedLayers.sums(layers);
    }

    @Override
    public void close() {
        if (base != null) {
            base.references().release();
        }
        writer.drop(owner);
    }
}
