package io.frazil.store;

import java.util.ArrayList;
import java.util.List;

/**
 * The runs of one space that the writer has been given, kept readable until it has stored them. The writer itself lets go
 * of them then, since they stop counting in the budget, and their owner may never look again.
 */
final class FrozenRuns {
    private final BackgroundWriter writer;
    private final Space space;
    private final Combining combining;
    private volatile List<SortedRun> newestFirst = List.of();
    private boolean neverWritten;

    FrozenRuns(BackgroundWriter writer, Space space, Combining combining, boolean spaceIsEmpty) {
        this.writer = writer;
        this.space = space;
        this.combining = combining;
        this.neverWritten = spaceIsEmpty;
    }

    /** Whether RocksDB holds nothing for the space, and has been given nothing. */
    boolean neverWritten() {
        return neverWritten;
    }

    /** Hands over {@code runs}, which are given newest first. */
    void freeze(List<SortedRun> runs) {
        keep(runs);
        writer.write(space, runs, combining, neverWritten, () -> forgetOldest(runs.size()));
        neverWritten = false;
    }

    /**
     * The runs that are not yet stored, newest first. Within {@link BackgroundWriter#withBase} they are exactly those
     * that the base lacks. Otherwise the database may have some of them by the time that it is read.
     */
    List<SortedRun> unstored() {
        return newestFirst;
    }

    private synchronized void keep(List<SortedRun> runs) {
        List<SortedRun> all = new ArrayList<>(runs);
        all.addAll(newestFirst);
        newestFirst = List.copyOf(all);
    }

    private synchronized void forgetOldest(int count) {
        newestFirst = List.copyOf(newestFirst.subList(0, newestFirst.size() - count));
    }
}
