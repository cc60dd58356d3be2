package io.frazil.executor.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.plan.Plan;
import io.frazil.executor.dataflow.Dataflow;
import io.frazil.executor.dataflow.DataflowResources;
import io.frazil.executor.exchange.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/**
 * Runs a view over relations that a test changes. Each epoch's changes are shuffled and cut into batches at random.
 * It checks what every dataflow promises: bounded batches, no negative count at the end of an epoch, no retraction
 * from an append-only plan, and no memory left after closing.
 */
public final class ViewHarness implements AutoCloseable {
    private static final List<Integer> WORKERS = List.of(1, 2, 5);

    private final Plan plan;
    private final Random random;
    private final MemoryBudget budget;
    private final boolean restarts;
    private final Supplier<Workers> workers;
    private final BufferAllocator allocator = new RootAllocator();
    private final Map<Integer, FakeColdState> coldStates = new HashMap<>();
    private final Map<Long, List<Row>> relations = new HashMap<>();
    private final List<Change> waiting = new ArrayList<>();
    private final Map<Row, Long> result = new HashMap<>();
    private final Map<String, Long> errors = new HashMap<>();
    private Dataflow dataflow;
    private boolean initialized;
    private long now;
    private int emittedRows;
    private long setAside;
    private final Map<Long, Map<Integer, Long>> watermarks = new HashMap<>();

    private record Change(long relation, Row row, long weight) {}

    private ViewHarness(Plan plan, Random random, long memory, boolean restarts, Supplier<Workers> workers) {
        this.workers = workers;
        this.plan = plan;
        this.random = random;
        this.restarts = restarts;
        budget = new MemoryBudget(memory);
        dataflow = build();
    }

    /**
     * With no memory, a little or plenty, and freezing or restarting after some epochs, each time with 1, 2 or 5 workers, all
     * as {@code random} says.
     */
    public static ViewHarness stressed(Plan plan, Random random) {
        long[] budgets = {0, 20_000, Long.MAX_VALUE};
        return new ViewHarness(
                plan,
                random,
                budgets[random.nextInt(budgets.length)],
                true,
                () -> new ShuffledWorkers(WORKERS.get(random.nextInt(WORKERS.size())), random));
    }

    /** With plenty of memory, and restarting only when told to. */
    public static ViewHarness calm(Plan plan) {
        return withMemory(plan, Long.MAX_VALUE);
    }

    public static ViewHarness withMemory(Plan plan, long bytes) {
        return withWorkers(plan, bytes, Workers.ONE);
    }

    public static ViewHarness withWorkers(Plan plan, long bytes, Workers workers) {
        return new ViewHarness(plan, new Random(0), bytes, false, () -> workers);
    }

    /** How many times each row occurs, to compare with {@link #result}. */
    public static Map<Row, Long> counted(Iterable<Row> rows) {
        Map<Row, Long> counts = new HashMap<>();
        rows.forEach(row -> counts.merge(row, 1L, Long::sum));
        return counts;
    }

    public ViewHarness insert(long relation, Row row) {
        return insert(relation, row, 1);
    }

    public ViewHarness insert(long relation, Row row, int copies) {
        rows(relation).addAll(Collections.nCopies(copies, row));
        waiting.add(new Change(relation, row, copies));
        return this;
    }

    public ViewHarness delete(long relation, Row row) {
        assertThat(rows(relation).remove(row)).as("%s is present", row).isTrue();
        waiting.add(new Change(relation, row, -1));
        return this;
    }

    /** Makes up to a dozen changes: inserts, some of two copies, and deletions unless {@code appendOnly}. */
    public ViewHarness changeRandomly(long relation, Supplier<Row> newRows, boolean appendOnly) {
        List<Row> rows = rows(relation);
        int deletionPercent = appendOnly ? 0 : random.nextInt(100);
        for (int i = random.nextInt(13); i > 0; i--) {
            if (!rows.isEmpty() && random.nextInt(100) < deletionPercent) {
                delete(relation, rows.get(random.nextInt(rows.size())));
            } else {
                insert(relation, newRows.get(), random.nextInt(8) == 0 ? 2 : 1);
            }
        }
        return this;
    }

    /** The rows of a relation, with every change made so far. */
    public List<Row> rows(long relation) {
        return relations.computeIfAbsent(relation, key -> new ArrayList<>());
    }

    /** Runs an epoch with the changes made since the last, and returns {@link #result}. */
    public Map<Row, Long> epoch() {
        return epochAt(now + 1);
    }

    public Map<Row, Long> epochAt(long micros) {
        now = micros;
        emittedRows = 0;
        dataflow.beginEpoch(now);
        if (!initialized) {
            dataflow.initialize();
            initialized = true;
        }
        feedWaitingChanges();
        watermarks.forEach(dataflow::setWatermarks);
        dataflow.endEpoch();
        assertThat(result.values()).as("counts of %s", result).allMatch(count -> count > 0);
        assertThat(errors.values()).as("counts of %s", errors).allMatch(count -> count > 0);
        if (restarts && random.nextInt(4) == 0) {
            restart();
        } else if (restarts && random.nextInt(3) == 0) {
            dataflow.freeze();
        } else if (restarts) {
            dataflow.writeSomeChanges(random.nextInt(8));
        }
        return result();
    }

    public Map<Row, Long> result() {
        return Map.copyOf(result);
    }

    /** The errors in force, each as its SQLSTATE, message and detail. */
    public Map<String, Long> errors() {
        return Map.copyOf(errors);
    }

    /** How many rows the last epoch gave or retracted. */
    public int emittedRows() {
        return emittedRows;
    }

    /** Sets the watermark of one column of a relation, from the end of the next epoch. */
    public ViewHarness watermark(long relation, int column, long value) {
        watermarks.put(relation, Map.of(column, value));
        return this;
    }

    /** How many changes have come too late. */
    public long setAside() {
        return setAside;
    }

    public Dataflow dataflow() {
        return dataflow;
    }

    /** The most memory that batches have taken at once. */
    public long peakBatchBytes() {
        return allocator.getPeakMemoryAllocation();
    }

    public long coldReads() {
        return coldStates.values().stream().mapToLong(FakeColdState::reads).sum();
    }

    /** Those of the operators. The last state is the dataflow's own. */
    public long coldEntries() {
        int own = Collections.max(coldStates.keySet());
        return coldStates.entrySet().stream()
                .filter(state -> state.getKey() != own)
                .mapToLong(state -> state.getValue().keys().size())
                .sum();
    }

    /** Freezes the dataflow, and builds another over its cold states. */
    public void restart() {
        dataflow.freeze();
        dataflow.close();
        dataflow = build();
    }

    @Override
    public void close() {
        dataflow.close();
        allocator.close();
        assertThat(budget.used()).as("memory still counted").isZero();
    }

    private Dataflow build() {
        return new Dataflow(
                plan,
                Plans.OPERATORS,
                new DataflowResources(
                        allocator,
                        budget,
                        number -> coldStates.computeIfAbsent(number, key -> new FakeColdState()),
                        this::collect,
                        this::collectError,
                        (late, copies) -> setAside += copies,
                        () -> {},
                        workers.get()));
    }

    private void feedWaitingChanges() {
        Collections.shuffle(waiting, random);
        int longest = Math.min(Batch.FULL_ROWS, waiting.size());
        for (int from = 0, to; from < waiting.size(); from = to) {
            to = Math.min(waiting.size(), from + 1 + random.nextInt(longest));
            List<Dataflow.Input> inputs = new ArrayList<>(dataflow.inputs());
            Collections.shuffle(inputs, random);
            for (Dataflow.Input input : inputs) {
                feed(input, waiting.subList(from, to));
            }
        }
        waiting.clear();
    }

    private void feed(Dataflow.Input input, List<Change> changes) {
        try (Workspace workspace = new Workspace(allocator)) {
            Batch batch = workspace.newBatch(input.scan().types());
            for (Change change : changes) {
                if (change.relation() == input.scan().relation()) {
                    change.row().select(input.scan().columns()).appendTo(batch, change.weight());
                }
            }
            input.consumer().accept(batch);
        }
    }

    private void collect(Batch batch) {
        assertThat(batch.size()).as("rows in a batch").isLessThanOrEqualTo(2 * Batch.FULL_ROWS);
        for (int row = 0; row < batch.size(); row++) {
            long weight = batch.weight(row);
            if (weight == 0 || (weight < 0 && plan.appendOnly())) {
                throw new AssertionError("weight " + weight + " for " + Row.read(batch, row));
            }
            add(result, Row.read(batch, row), weight);
        }
        emittedRows += batch.size();
    }

    private void collectError(SqlException error, long weight) {
        String detail = error.detail() == null ? "" : " " + error.detail();
        add(errors, error.state().code() + " " + error.getMessage() + detail, weight);
    }

    private static <T> void add(Map<T, Long> counts, T key, long weight) {
        counts.merge(key, weight, (old, added) -> old + added == 0 ? null : old + added);
    }
}
