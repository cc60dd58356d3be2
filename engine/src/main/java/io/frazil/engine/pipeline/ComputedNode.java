package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Measure;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.executor.dataflow.Dataflow;
import io.frazil.executor.dataflow.DataflowResources;
import io.frazil.store.StoreSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A view or sink: a dataflow, run only in the epochs that concern it. If anything in it throws, this node and its
 * dependants fail for good and the rest of the pipeline goes on. Only a failure of the disk is no fault of the node: it
 * stops the server, and recovery then gives the node what it missed.
 */
abstract class ComputedNode extends Node implements Dependant {
    /** The numbers of the dataflow's states in the store begin here. Lower ones are for the node's own relations. */
    private static final int FIRST_STATE = 16;

    private static final Logger LOG = LoggerFactory.getLogger(ComputedNode.class);

    final Workspace workspace;
    private final Function<Plan, Dataflow> dataflows;
    private final Batch ownErrors;
    private final SkippedRows skipped;
    private final Watchdog.Account timeSpent;
    /** The inputs that are numbered after the scans. */
    private final List<BatchConsumer> shortcuts = new ArrayList<>();

    private Dataflow dataflow;
    private BatchConsumer deadLetters;
    private List<Node> inputs = List.of();
    private Runnable checkCancelled = () -> {};
    private Stamp stamp = new Stamp(0, 0);
    private boolean inPipeline;
    private boolean running;
    private boolean freed;
    private @Nullable SqlException failure;

    ComputedNode(CatalogEntry entry, Plan plan, NodeState state, BatchConsumer deadLetters, Resources resources) {
        super(entry);
        this.deadLetters = deadLetters;
        timeSpent = resources.watchdog().newAccount();
        workspace = new Workspace(resources.allocator());
        ownErrors = workspace.newBatch(RowErrors.TYPES);
        skipped = new SkippedRows(() -> this.entry, workspace);
        dataflows = planned -> new Dataflow(
                planned,
                resources.operators(),
                new DataflowResources(
                        resources.allocator(),
                        resources.budget(),
                        number -> resources.store().state(entry.storage(), FIRST_STATE + number),
                        this::output,
                        this::reportError,
                        (late, copies) -> skipped.add(late, copies, stamp, this.deadLetters),
                        () -> checkCancelled.run(),
                        resources.workers()));
        dataflow = dataflows.apply(plan);
        String reason = state.failure();
        failure = reason == null ? null : failed(reason);
    }

    /** Takes changes of the result. */
    abstract void output(Batch changes);

    /** Takes changes of the errors, this node's own and those from upstream. */
    abstract void errors(Batch errors);

    /** Ends an epoch, whether or not the dataflow ran in it. */
    abstract void endOutput(Stamp ended);

    abstract Contents healthyContents(StoreSnapshot snapshot);

    abstract NodeState freezeOutput();

    abstract void closeOutput();

    /** Hears, off the epoch loop, that it has been filled. What this throws refuses the statement that creates it. */
    void filled() {}

    /** Frees what the output has no use for once the node has failed. {@link #closeOutput} is still called. */
    void freeOutput() {}

    final List<Scan> scans() {
        return dataflow.inputs().stream().map(Dataflow.Input::scan).toList();
    }

    /** The node of each scan. */
    final List<Node> inputs() {
        return inputs;
    }

    /** Starts taking the changes of {@code scanned}, the node of each scan, as part of the pipeline. */
    void attach(List<Node> scanned, BatchConsumer pipelineLetters) {
        inputs = scanned;
        inPipeline = true;
        deadLetters = pipelineLetters;
        checkCancelled = timeSpent::check;
        shortcuts.clear();
        for (int input = 0; input < scanned.size(); input++) {
            subscribe(input, dataflow.inputs().get(input), scanned.get(input));
        }
    }

    private void subscribe(int number, Dataflow.Input input, Node scanned) {
        if (input.shortcuts().isEmpty() || !scanned.picksFields()) {
            scanned.dependants.add(this, number, input.scan().columns());
            return;
        }
        for (Dataflow.Shortcut shortcut : input.shortcuts()) {
            scanned.dependants.add(this, inputs.size() + shortcuts.size(), shortcut.picks());
            shortcuts.add(shortcut.consumer());
        }
    }

    /** Runs another plan over the same inputs, from the epoch that is beginning. Neither plan may have state. */
    final void replan(Plan plan) {
        guarded(() -> {
            detach();
            Dataflow replaced = dataflow;
            dataflow = dataflows.apply(plan);
            replaced.close();
            attach(inputs, deadLetters);
        });
    }

    /** Stops taking the changes of its inputs. */
    final void detach() {
        inputs.forEach(input -> input.dependants.remove(this));
    }

    /** Hears that a view, which it may read, has handed its dependants to another. */
    void replaceInput(Node old, Node successor) {
        failWithInputs();
        inputs = inputs.stream()
                .map(input -> input.equals(old) ? successor : input)
                .toList();
    }

    /** Begins the first epoch of the node's life, in which it is filled. */
    final void beginFilling(Stamp first, Runnable cancellation) {
        checkCancelled = cancellation;
        beginEpoch(first);
        guarded(() -> {
            run();
            dataflow.initialize();
        });
    }

    /** The time at which the result changes without input, or {@link Long#MAX_VALUE}. */
    final long dueTime() {
        return failure == null ? dataflow.nextDueTime() : Long.MAX_VALUE;
    }

    /** The epoch that is running, or else the last. */
    final Stamp stamp() {
        return stamp;
    }

    /** Throws if the node has failed. */
    final Map<PlanNode, Measure> measures() {
        if (failure != null) {
            throw failure;
        }
        return dataflow.measures();
    }

    final long stateBytes() {
        return dataflow.totalStateBytes();
    }

    @Override
    final Map<Integer, Long> watermarks() {
        return failure == null ? dataflow.watermarks() : Map.of();
    }

    /** Takes the watermarks, at the end of this epoch, of the relation that the scan at index {@code input} reads. */
    final void setWatermarks(int input, Map<Integer, Long> byColumn) {
        if (failure == null
                && !byColumn.isEmpty()
                && dataflow.setWatermarks(dataflow.inputs().get(input).scan().relation(), byColumn)) {
            run();
        }
    }

    final @Nullable SqlException failure() {
        return failure;
    }

    final void fail(String reason) {
        failure = failed(reason);
    }

    final void reportError(SqlException error, long weight) {
        RowErrors.append(error, weight, ownErrors);
        if (ownErrors.isFull()) {
            ownErrors.drainTo(this::errors);
        }
    }

    /** Sends errors to the dead letters. */
    final void skip(Batch errors) {
        skipped.add(errors, stamp, deadLetters);
    }

    @Override
    final void beginEpoch(Stamp next) {
        stamp = next;
        timeSpent.beginEpoch();
    }

    @Override
    public final void accept(int input, Batch changes) {
        guarded(() -> {
            if (input == ERRORS) {
                errors(changes);
            } else {
                run();
                int scans = dataflow.inputs().size();
                (input < scans ? dataflow.inputs().get(input).consumer() : shortcuts.get(input - scans))
                        .accept(changes);
            }
        });
    }

    @Override
    final void endEpoch() {
        failWithInputs();
        for (int input = 0; input < inputs.size(); input++) {
            setWatermarks(input, inputs.get(input).watermarks());
        }
        guarded(() -> {
            if (running || dataflow.nextDueTime() <= stamp.time()) {
                run();
                running = false;
                dataflow.endEpoch();
            } else {
                dataflow.relieveMemory();
            }
            ownErrors.drainTo(this::errors);
            endOutput(stamp);
            ownErrors.drainTo(this::errors);
            skipped.flush(stamp, deadLetters);
        });
        if (failure != null && !freed) {
            freeDataflow();
            freeOutput();
        }
    }

    private void failWithInputs() {
        for (Node input : inputs) {
            if (failure == null && input instanceof ComputedNode computed && computed.failure != null) {
                failure = failed("it reads " + input.entry.describe() + ", which has failed");
            }
        }
    }

    private void freeDataflow() {
        if (!freed) {
            freed = true;
            detach();
            dataflow.close();
        }
    }

    @Override
    final Contents contents(StoreSnapshot snapshot) {
        return failure == null ? healthyContents(snapshot) : new Contents.Failed(failure);
    }

    @Override
    final int writeSomeChanges(int most) {
        int[] written = {0};
        guarded(() -> written[0] = dataflow.writeSomeChanges(most));
        return written[0];
    }

    @Override
    final NodeState freeze() {
        guarded(dataflow::freeze);
        NodeState state = freezeOutput();
        return new NodeState(state.rows(), state.applied(), state.sink(), failure == null ? null : failure.detail());
    }

    @Override
    final void close() {
        freeDataflow();
        closeOutput();
        workspace.close();
    }

    private void run() {
        if (!running) {
            running = true;
            dataflow.beginEpoch(stamp.time());
        }
    }

    private void guarded(Runnable work) {
        if (failure != null) {
            return;
        }
        try {
            work.run();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            SqlException cause = SqlException.from(e);
            if (cause.state() == SqlState.IO_ERROR && inPipeline) {
                throw cause;
            }
            if (cause.state() == SqlState.QUERY_CANCELED) {
                failure = cause;
            } else {
                LOG.error("{} has failed", entry.describe(), e);
                failure = failed(cause.getMessage());
            }
        }
    }

    private SqlException failed(String reason) {
        return new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, entry.describe() + " has failed: " + reason)
                .withDetail(reason)
                .withHint("Drop it and create it again.");
    }
}
