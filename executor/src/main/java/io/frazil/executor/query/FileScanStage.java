package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.DivisibleCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.plan.Aggregate;
import io.frazil.executor.aggregate.PreAggregator;
import io.frazil.executor.exchange.Workers;
import io.frazil.functions.FunctionRegistry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link FileScan}. A small scan is read in order, a batch at each step. A large one has a lane for each
 * worker, and a step is a round: all lanes work for some milliseconds, and then hand over what they have. So nothing runs
 * between steps, and the workers are soon free again for the epoch loop.
 */
final class FileScanStage implements Stage {
    /** A scan is shared if it has this many times the rows that are worth waking a worker for. */
    private static final int LEAST_SHARES = 64;

    /** A lane keeps a few megabytes of its file in memory, which must stay a small part of the budget. */
    private static final long BUDGET_PER_LANE = 64 << 20;

    private static final int BATCHES_IN_ROUND = 256;
    private static final int MOST_WAITING_BYTES = 1 << 20;

    /** An aggregate that lanes sum up their rows for, and where the sums go. */
    record Summing(Aggregate aggregate, FunctionRegistry functions, BatchConsumer partials) {}

    private final @Nullable Summing summing;
    private final Scope scope;
    private final BatchConsumer output;
    private final List<Lane> lanes = new ArrayList<>();
    private final List<BatchCursor> cursors = new ArrayList<>();
    private final Stage reading;

    FileScanStage(FileScan scan, @Nullable Summing summing, Scope scope, BatchConsumer output) {
        this.summing = summing;
        this.scope = scope;
        this.output = output;
        scope.onClose(this::close);
        BatchCursor whole = scan.open(scope);
        cursors.add(whole);
        Workers workers = scope.resources().workers();
        if (workers.count() > 1
                && scan.isWorthSharing(summing != null)
                && whole instanceof DivisibleCursor files
                && files.divisibleRows() >= (long) LEAST_SHARES * Math.max(LEAST_SHARES, workers.leastRows())) {
            long affordable = Math.max(2, scope.resources().budget().limit() / BUDGET_PER_LANE);
            while (lanes.size() < Math.min(workers.count(), affordable)) {
                cursors.add(0, files.newLane());
                lanes.add(new Lane(scan, cursors.get(0)));
            }
            reading = this::runRound;
        } else {
            BatchConsumer chain = scan.connect(scope, output);
            reading = () -> pushNext(whole, chain);
        }
    }

    @Override
    public boolean step() {
        if (reading.step()) {
            return true;
        }
        close();
        return false;
    }

    private boolean pushNext(BatchCursor cursor, BatchConsumer consumer) {
        scope.resources().cancellation().run();
        Batch batch = cursor.next();
        if (batch != null) {
            consumer.accept(batch);
        }
        return batch != null;
    }

    private boolean runRound() {
        scope.resources().workers().run((worker, awaitTurn) -> {
            if (worker < lanes.size()) {
                lanes.get(worker).work();
            }
        });
        lanes.forEach(Lane::handOver);
        return lanes.stream().anyMatch(lane -> !lane.finished);
    }

    private void close() {
        List<BatchCursor> open = List.copyOf(cursors);
        cursors.clear();
        open.forEach(BatchCursor::close);
    }

    private final class Lane {
        private final BatchCursor cursor;
        private final Batch rows;
        private final Batch partials;
        private final @Nullable PreAggregator sums;
        private final BatchConsumer chain;
        private boolean finished;

        Lane(FileScan scan, BatchCursor cursor) {
            this.cursor = cursor;
            Scope own = scope.newChild();
            scope.onClose(own::close);
            Workspace workspace = own.environment().workspace();
            rows = workspace.newBatch(scan.types());
            if (summing == null) {
                partials = workspace.newBatch(List.of());
                sums = null;
                chain = scan.connect(own, keepingIn(rows));
            } else {
                partials = workspace.newBatch(PreAggregator.partialTypes(summing.aggregate()));
                sums = new PreAggregator(
                        summing.aggregate(), summing.functions(), own.contextFor(keepingIn(partials)), keepingIn(rows));
                chain = scan.connect(own, FileScan.inputOf(sums));
            }
        }

        private static BatchConsumer keepingIn(Batch waiting) {
            return batch -> waiting.appendRange(batch, 0, batch.size());
        }

        void work() {
            for (int batches = 0; batches < BATCHES_IN_ROUND && !finished && hasRoom(); batches++) {
                finished = !pushNext(cursor, chain);
                if (finished && sums != null) {
                    sums.endEpoch();
                }
            }
        }

        void handOver() {
            rows.drainTo(output);
            if (summing != null) {
                partials.drainTo(summing.partials());
            }
        }

        private boolean hasRoom() {
            return rows.bytes() + partials.bytes() < MOST_WAITING_BYTES;
        }
    }
}
