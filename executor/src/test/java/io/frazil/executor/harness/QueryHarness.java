package io.frazil.executor.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.KeySelection;
import io.frazil.core.value.Datum;
import io.frazil.executor.query.Query;
import io.frazil.executor.query.QueryResources;
import io.frazil.functions.QueryFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/**
 * Runs ad-hoc queries over lists of rows, in which equal neighbors become one row with a weight. It checks that
 * weights are positive, and that a query leaves no memory and no scan behind, even when it fails.
 */
public final class QueryHarness {
    private final Map<Long, List<Row>> relations = new HashMap<>();
    private final List<KeySelection> selections = new ArrayList<>();
    private long memory = Long.MAX_VALUE;
    private int batchRows = Batch.FULL_ROWS;
    private List<Datum> parameters = List.of();
    private Runnable cancellation = () -> {};
    private int scannedRows;
    private int openScans;
    private int spillStates;

    /** With no memory or plenty, and batches of any small size. */
    public static QueryHarness stressed(Random random) {
        return new QueryHarness()
                .withMemory(random.nextBoolean() ? 0 : Long.MAX_VALUE)
                .withBatchRows(1 + random.nextInt(20));
    }

    public QueryHarness with(long relation, List<Row> rows) {
        relations.put(relation, List.copyOf(rows));
        return this;
    }

    public QueryHarness withMemory(long bytes) {
        memory = bytes;
        return this;
    }

    public QueryHarness withBatchRows(int rows) {
        batchRows = rows;
        return this;
    }

    public QueryHarness withParameters(Datum... values) {
        parameters = List.of(values);
        return this;
    }

    public QueryHarness withCancellation(Runnable check) {
        cancellation = check;
        return this;
    }

    public int scannedRows() {
        return scannedRows;
    }

    /** The key prefix of each scan that was opened. */
    public List<KeySelection> selections() {
        return selections;
    }

    public boolean hasSpilled() {
        return spillStates > 0;
    }

    /** The result in order, with each copy of a row. */
    public List<Row> run(PlanNode root) {
        return run(root, Integer.MAX_VALUE);
    }

    /** Reads at most this many batches of the result. */
    public List<Row> run(PlanNode root, int batches) {
        MemoryBudget budget = new MemoryBudget(memory);
        try (BufferAllocator allocator = new RootAllocator();
                BatchCursor cursor = new Query(Plans.plan(root), Plans.OPERATORS).open(resources(allocator, budget))) {
            return read(cursor, batches);
        } finally {
            assertThat(budget.used()).as("memory still counted").isZero();
            assertThat(openScans).as("scans left open").isZero();
        }
    }

    private QueryResources resources(BufferAllocator allocator, MemoryBudget budget) {
        QueryResources.Scans scans = (scan, keys) -> {
            selections.add(keys);
            return new ListCursor(scan, new Workspace(allocator));
        };
        return new QueryResources(
                allocator, budget, parameters, 0, QueryFacts.NONE, scans, this::newSpillState, cancellation);
    }

    private ColdState newSpillState() {
        spillStates++;
        return new FakeColdState();
    }

    private static List<Row> read(BatchCursor cursor, int batches) {
        List<Row> rows = new ArrayList<>();
        Batch batch;
        for (int count = 0; count < batches && (batch = cursor.next()) != null; count++) {
            assertThat(batch.size()).as("rows in a batch").isLessThanOrEqualTo(3 * Batch.FULL_ROWS);
            for (int row = 0; row < batch.size(); row++) {
                if (batch.weight(row) <= 0) {
                    throw new AssertionError("weight " + batch.weight(row) + " for " + Row.read(batch, row));
                }
                rows.addAll(Collections.nCopies((int) batch.weight(row), Row.read(batch, row)));
            }
        }
        return rows;
    }

    private final class ListCursor implements BatchCursor {
        private final Scan scan;
        private final Workspace workspace;
        private final Batch batch;
        private final List<Row> rows;
        private int position;

        ListCursor(Scan scan, Workspace workspace) {
            this.scan = scan;
            this.workspace = workspace;
            batch = workspace.newBatch(scan.types());
            rows = relations.get(scan.relation());
            openScans++;
        }

        @Override
        public Batch next() {
            batch.clear();
            while (position < rows.size() && batch.size() < batchRows) {
                int first = position;
                while (position < rows.size() && rows.get(position).equals(rows.get(first))) {
                    position++;
                }
                rows.get(first).select(scan.columns()).appendTo(batch, position - first);
                scannedRows += position - first;
            }
            return batch.isEmpty() ? null : batch;
        }

        @Override
        public void close() {
            workspace.close();
            openScans--;
        }
    }
}
