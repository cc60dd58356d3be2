package io.frazil.executor.dataflow;

import io.frazil.executor.exchange.Exchange;
import io.frazil.executor.exchange.Workers;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The operators between exchanges, as a fragment for each worker that has any. */
final class Stage implements AutoCloseable {
    private record Inbound(Exchange exchange, Stage from) {}

    private final ZoneId zone;
    private final DataflowResources resources;
    private final Workers workers;
    private final List<Fragment> fragments = new ArrayList<>();
    private final List<Inbound> inbound = new ArrayList<>();
    private final Runnable[] turns;
    private @Nullable Stage next;
    /** How many workers are not sending: all, unless one is making room while those after it go on. */
    private int quietSenders;

    private long rowsInEpoch;

    Stage(ZoneId zone, DataflowResources resources) {
        this.zone = zone;
        this.resources = resources;
        workers = resources.workers();
        quietSenders = workers.count();
        turns = new Runnable[workers.count()];
        Arrays.fill(turns, (Runnable) () -> {});
    }

    /** The stage after this one, which is made if need be. */
    Stage following() {
        if (next == null) {
            next = new Stage(zone, resources);
        }
        return next;
    }

    /** A worker's fragment, which is made if need be. */
    Fragment fragment(int worker) {
        while (fragments.size() <= worker) {
            fragments.add(new Fragment(fragments.size(), this, zone, resources));
        }
        return fragments.get(worker);
    }

    List<Fragment> fragments() {
        return fragments;
    }

    /** Takes over an exchange that an earlier stage fills. */
    void receive(Exchange exchange, Stage from) {
        inbound.add(new Inbound(exchange, from));
    }

    /** Called by a worker's fragment, from inside any operator. Has all that it and lower workers have sent taken. */
    void makeRoom(int worker) {
        turns[worker].run();
        quietSenders = worker + 1;
        fragments.subList(0, quietSenders).forEach(Fragment::flushErrors);
        for (Stage later = next; later != null; later = later.next) {
            long rows = later.waitingRows();
            if (rows > 0) {
                later.run(rows, rows, fragment -> {});
            }
        }
        quietSenders = workers.count();
    }

    /**
     * Gives the fragments what waits for them, and then does {@code last} to each. Returns the number of rows that came
     * since the last such call. Operators often leave their work for now, so those count as well in going parallel.
     */
    long finish(Consumer<Fragment> last) {
        long waiting = waitingRows();
        boolean isBurst = fragments.size() > 1 && fragments.get(0).hasBurstDue();
        run(waiting, isBurst ? Long.MAX_VALUE : waiting + rowsInEpoch, last);
        long rows = rowsInEpoch;
        rowsInEpoch = 0;
        return rows;
    }

    /** Between epochs: frees the buffers of the exchanges. */
    void releaseBuffers() {
        inbound.forEach(each -> each.exchange().close());
    }

    @Override
    public void close() {
        releaseBuffers();
        fragments.forEach(Fragment::close);
    }

    private long waitingRows() {
        long rows = 0;
        for (Inbound each : inbound) {
            rows += each.exchange().rows(each.from().quietSenders);
        }
        return rows;
    }

    private void run(long waiting, long work, Consumer<Fragment> last) {
        boolean inParallel = fragments.size() > 1 && work >= workers.leastRows();
        Workers.Task task = (worker, awaitTurn) -> {
            turns[worker] = awaitTurn;
            for (int i = 0; waiting > 0 && i < inbound.size(); i++) {
                inbound.get(i).exchange().deliver(worker, inbound.get(i).from().quietSenders, inParallel);
            }
            last.accept(fragments.get(worker));
        };
        if (inParallel) {
            workers.run(task);
        } else {
            for (int worker = 0; worker < fragments.size(); worker++) {
                task.run(worker, () -> {});
            }
        }
        rowsInEpoch += waiting;
        inbound.forEach(each -> each.exchange().clear(each.from().quietSenders));
        fragments.forEach(Fragment::flushErrors);
    }
}
