package io.frazil.store;

import java.util.ArrayList;
import java.util.List;

/** The runs of one space that the writer has been given, kept readable until it has stored them. */
final class FrozenRuns {
    private record Frozen(long task, List<SortedRun> runs) {}

    private final BackgroundWriter writer;
    private final Space space;
    private final Combining combining;
    private final List<Frozen> oldestFirst = new ArrayList<>();
    private List<SortedRun> newestFirst = List.of();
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
        long task = writer.write(space, runs, combining, neverWritten);
        neverWritten = false;
        oldestFirst.add(new Frozen(task, runs));
        forgetThrough(writer.lastTaskDone());
        list();
    }

    /** The runs that a reader of the database as of {@code task} still needs, newest first. */
    List<SortedRun> after(long task) {
        if (forgetThrough(task)) {
            list();
        }
        return newestFirst;
    }

    private boolean forgetThrough(long task) {
        return !oldestFirst.isEmpty()
                && oldestFirst.get(0).task <= task
                && oldestFirst.removeIf(frozen -> frozen.task <= task);
    }

    private void list() {
        List<SortedRun> runs = new ArrayList<>();
        oldestFirst.forEach(frozen -> runs.addAll(0, frozen.runs));
        newestFirst = List.copyOf(runs);
    }
}
