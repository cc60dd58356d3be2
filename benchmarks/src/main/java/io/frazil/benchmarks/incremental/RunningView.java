package io.frazil.benchmarks.incremental;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.plan.Plan;
import io.frazil.executor.Operators;
import io.frazil.executor.dataflow.Dataflow;
import io.frazil.executor.dataflow.DataflowResources;
import io.frazil.executor.exchange.Workers;
import io.frazil.executor.query.Query;
import io.frazil.executor.query.QueryResources;
import io.frazil.functions.QueryFacts;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** A view that has been filled from some tables, and is then given changes. */
final class RunningView implements AutoCloseable {
    /** The thread's CPU time, and the rows emitted, for each changed row. */
    record Cost(double nanos, double emitted) {}

    private record Feed(Dataflow.Input input, Tables.Rows rows, Batch batch) {}

    private static final int ROWS_PER_EPOCH = 100;
    private static final int EPOCHS_PER_ROUND = 20;
    private static final long LONGEST_ROUND = TimeUnit.MILLISECONDS.toNanos(50);

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final BufferAllocator allocator = new RootAllocator();
    private final Workspace workspace = new Workspace(allocator);
    private final MemoryBudget budget = new MemoryBudget(Long.MAX_VALUE);
    private final Digest result = new Digest();
    private final Tables tables;
    private final Dataflow dataflow;
    private final List<Feed> feeds;
    private long errors;

    RunningView(Plan plan, Operators operators, Tables tables) {
        this.tables = tables;
        dataflow = new Dataflow(
                plan,
                operators,
                new DataflowResources(
                        allocator,
                        budget,
                        number -> new NoColdState(),
                        result,
                        (error, weight) -> errors += weight,
                        (late, copies) -> errors += copies,
                        () -> {},
                        Workers.ONE));
        feeds = dataflow.inputs().stream()
                .map(input -> new Feed(
                        input,
                        tables.rows(input.scan().relation()),
                        workspace.newBatch(input.scan().types())))
                .toList();
        fill();
    }

    /** Runs some epochs, and returns what they cost. Making up their changes is not counted. */
    Cost round(Change change) {
        long nanos = 0;
        long changed = 0;
        long emittedBefore = result.changes();
        for (int epoch = 0; epoch < EPOCHS_PER_ROUND && nanos < LONGEST_ROUND; epoch++) {
            changed += prepare(change);
            long start = threads.getCurrentThreadCpuTime();
            dataflow.beginEpoch(tables.now());
            for (Feed feed : feeds) {
                feed.batch().drainTo(feed.input().consumer());
            }
            dataflow.endEpoch();
            nanos += threads.getCurrentThreadCpuTime() - start;
        }
        return new Cost((double) nanos / changed, (double) (result.changes() - emittedBefore) / changed);
    }

    /** Whether the view holds the rows that a query gives over the tables as they are now. */
    boolean agreesWith(Query query) {
        Digest expected = new Digest();
        QueryResources.Scans scans = (scan, keys) -> new TableScan(tables, scan, allocator);
        try (BatchCursor rows = query.open(new QueryResources(
                allocator, budget, List.of(), tables.now(), QueryFacts.NONE, scans, NoColdState::new, () -> {}))) {
            rows.drainTo(expected);
        }
        return errors == 0 && expected.sum() == result.sum();
    }

    @Override
    public void close() {
        dataflow.close();
        workspace.close();
        allocator.close();
    }

    private void fill() {
        dataflow.beginEpoch(tables.now());
        dataflow.initialize();
        for (Feed feed : feeds) {
            try (BatchCursor rows = new TableScan(tables, feed.input().scan(), allocator)) {
                rows.drainTo(feed.input().consumer());
            }
        }
        dataflow.endEpoch();
    }

    /** Changes the tables, puts the changes in the feeds' batches, and returns how many rows changed. */
    private int prepare(Change change) {
        Tables.Rows rows = tables.rows((change == Change.UPDATE_DIMENSIONS ? Tables.DIMENSIONS : Tables.FACTS).id());
        int count = Math.min(ROWS_PER_EPOCH, rows.size());
        for (int i = 0; i < count; i++) {
            switch (change) {
                case UPDATE_FACTS, UPDATE_DIMENSIONS -> update(rows, rows.pick());
                case APPEND_FACTS -> write(rows, rows.append(), 1);
                case PASS_TIME -> tables.passSeconds(1);
            }
        }
        return count;
    }

    private void update(Tables.Rows rows, int id) {
        write(rows, id, -1);
        rows.update(id);
        write(rows, id, 1);
    }

    private void write(Tables.Rows rows, int id, long weight) {
        for (Feed feed : feeds) {
            if (feed.rows() == rows) {
                rows.write(id, feed.input().scan(), feed.batch(), weight);
            }
        }
    }
}
