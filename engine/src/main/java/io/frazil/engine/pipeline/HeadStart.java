package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The difference between a view and its replacement, worked out before the {@link Switch} so that the epoch loop need
 * not read both. The replacing thread compares them at one moment, and the loop adds what either has done since. It is
 * kept only in memory and temporary space.
 */
public final class HeadStart {
    private final ViewNode old;
    private final ViewNode successor;
    private final int[] columns;
    private final Supplier<NetChanges> newChanges;
    private final Dependant ofOld = (input, changes) -> follow(input, changes, -1);
    private final Dependant ofSuccessor = (input, changes) -> follow(input, changes, 1);
    private NetChanges since;

    /** What {@link #compute} found, until the loop has added it to {@link #since}. */
    private @Nullable NetChanges compared;

    private boolean complete;
    private boolean closed;

    private HeadStart(ViewNode old, ViewNode successor, Resources resources) {
        this.old = old;
        this.successor = successor;
        List<SqlType> types = old.entry.layout().types();
        int[] comparable = Arrays.stream(old.dependants.columnsRead())
                .filter(column -> successor.entry.keepsColumn(column, types.get(column)))
                .toArray();
        columns = comparable;
        newChanges = () -> new NetChanges(comparable, types, resources);
        since = newChanges.get();
    }

    static Optional<HeadStart> begin(ViewNode old, ViewNode successor, Resources resources) {
        if (old.dependants.isEmpty() || old.failure() != null || successor.failure() != null) {
            return Optional.empty();
        }
        HeadStart begun = new HeadStart(old, successor, resources);
        List<Integer> read = Arrays.stream(begun.columns).boxed().toList();
        old.dependants.add(begun.ofOld, 0, read);
        successor.dependants.add(begun.ofSuccessor, 0, read);
        old.headStarts.add(begun);
        successor.headStarts.add(begun);
        return Optional.of(begun);
    }

    /** The one for these two views, if it is complete and has every column that a dependant now reads. */
    static Optional<HeadStart> between(ViewNode old, ViewNode successor) {
        if (old.failure() != null || successor.failure() != null) {
            return Optional.empty();
        }
        return successor.headStarts.stream()
                .filter(candidate -> candidate.old.equals(old) && candidate.isComplete())
                .filter(candidate -> Arrays.stream(old.dependants.columnsRead())
                        .allMatch(column -> Arrays.binarySearch(candidate.columns, column) >= 0))
                .findFirst();
    }

    /** On the replacing thread, compares the two views as they were when this began. */
    public void compute(Contents from, Contents to, Runnable checkCancelled) {
        NetChanges difference = newChanges.get();
        try {
            difference.addDifference((Contents.View) from, (Contents.View) to, checkCancelled);
            difference.compact();
        } catch (RuntimeException e) {
            difference.close();
            throw e;
        }
        handOver(difference);
    }

    private synchronized void handOver(NetChanges difference) {
        if (closed) {
            difference.close();
        } else {
            compared = difference;
            complete = true;
        }
    }

    private synchronized boolean isComplete() {
        return complete;
    }

    private void follow(int input, Batch changes, int sign) {
        if (input != Dependant.ERRORS) {
            since.addRead(changes, sign);
        }
    }

    boolean retracts() {
        return whole().retracts();
    }

    /** Gives up the difference as of now. */
    NetChanges take() {
        NetChanges taken = whole();
        since = newChanges.get();
        return taken;
    }

    private synchronized NetChanges whole() {
        if (compared != null) {
            since.absorb(compared);
            compared = null;
        }
        return since;
    }

    synchronized void close() {
        closed = true;
        old.dependants.remove(ofOld);
        successor.dependants.remove(ofSuccessor);
        old.headStarts.remove(this);
        successor.headStarts.remove(this);
        since.close();
        if (compared != null) {
            compared.close();
        }
    }
}
