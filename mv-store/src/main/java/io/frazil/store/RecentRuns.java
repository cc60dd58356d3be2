package io.frazil.store;

import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.EntryRun;
import java.util.ArrayList;
import java.util.List;

/**
 * The changes to one space that RocksDB does not hold yet. Small runs are merged as they come, so a reader looks at
 * few of them, and a row that changes many times between two checkpoints is written once.
 */
final class RecentRuns {
    /** Runs above this size are left alone, which bounds the pause that a merge makes. */
    private static final long LARGEST_MERGED_BYTES = 2 << 20;

    private static final int MOST_RUNS = 32;
    private static final long LEAST_BYTES_WORTH_FREEZING = 1 << 18;

    private final FrozenRuns frozen;
    private final Combining combining;
    private final MemoryBudget budget;
    private final List<SortedRun> newestFirst = new ArrayList<>();
    private long bytes;

    RecentRuns(FrozenRuns frozen, Combining combining, MemoryBudget budget) {
        this.frozen = frozen;
        this.combining = combining;
        this.budget = budget;
    }

    boolean storedIsEmpty() {
        return frozen.neverWritten();
    }

    void add(EntryRun changes) {
        if (changes.size() == 0) {
            return;
        }
        SortedRun run = new SortedRun(changes);
        while (!newestFirst.isEmpty()
                && newestFirst.get(0).size() <= 2L * run.size()
                && newestFirst.get(0).memoryBytes() <= LARGEST_MERGED_BYTES
                && run.memoryBytes() <= LARGEST_MERGED_BYTES) {
            run = SortedRun.merge(List.of(run, newestFirst.remove(0)), combining);
        }
        if (run.size() > 0) {
            newestFirst.add(0, run);
        }
        account();
        if (newestFirst.size() > MOST_RUNS || (budget.isExceeded() && bytes > LEAST_BYTES_WORTH_FREEZING)) {
            freeze();
        }
    }

    void freeze() {
        if (!newestFirst.isEmpty()) {
            frozen.freeze(List.copyOf(newestFirst));
            discard();
        }
    }

    /** The runs to read over the newest base, newest first. */
    List<SortedRun> unstored() {
        List<SortedRun> runs = new ArrayList<>(newestFirst);
        runs.addAll(frozen.unstored());
        return runs;
    }

    void discard() {
        newestFirst.clear();
        account();
    }

    private void account() {
        long now = 0;
        for (SortedRun run : newestFirst) {
            now += run.memoryBytes();
        }
        budget.add(now - bytes);
        bytes = now;
    }
}
