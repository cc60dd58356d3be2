package io.frazil.executor.dataflow;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.state.ColdState;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.expression.ErrorConsumer;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.state.KeyGroups;
import io.frazil.executor.state.StateSet;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One worker's operators in one stage. They share nothing with those of any other fragment. */
final class Fragment implements AutoCloseable {
    private static final int MOST_HELD_ERRORS = 1024;

    private record HeldError(ErrorConsumer target, SqlException error, long weight) {}

    private final int worker;
    private final Stage stage;
    private final DataflowResources resources;
    private final Environment environment;
    private final StateSet states;
    /** Each comes after those that feed it. */
    private final List<TimedOperator> operators = new ArrayList<>();

    private final List<HeldError> errors = new ArrayList<>();

    Fragment(int worker, Stage stage, ZoneId zone, DataflowResources resources) {
        this.worker = worker;
        this.stage = stage;
        this.resources = resources;
        environment = Environment.ofView(
                new Workspace(resources.allocator()),
                zone,
                (error, weight) -> report(resources.errors(), error, weight),
                (late, copies) -> report(resources.setAside(), late, copies));
        states = new StateSet(resources.budget());
    }

    Environment environment() {
        return environment;
    }

    StateSet states() {
        return states;
    }

    OperatorContext context(Supplier<ColdState> coldStates, KeyGroups owned, BatchConsumer output) {
        BatchConsumer checked = changes -> {
            resources.cancellation().run();
            output.accept(changes);
        };
        return new OperatorContext(environment, states.factory(coldStates, owned), checked, resources.cancellation());
    }

    void add(TimedOperator operator) {
        operators.add(operator);
    }

    void initialize() {
        operators.forEach(TimedOperator::initialize);
    }

    boolean hasBurstDue() {
        for (TimedOperator timed : operators) {
            if (timed.operator().hasBurstDue()) {
                return true;
            }
        }
        return false;
    }

    void endEpoch() {
        for (TimedOperator operator : operators) {
            operator.endEpoch();
        }
        states.relieve();
    }

    long nextDueTime() {
        long due = Operator.NEVER;
        for (TimedOperator timed : operators) {
            due = Math.min(due, timed.operator().nextDueTime());
        }
        return due;
    }

    /** Passes on the errors that had to wait for this worker's turn. */
    void flushErrors() {
        errors.forEach(held -> held.target().accept(held.error(), held.weight()));
        errors.clear();
    }

    @Override
    public void close() {
        states.close();
        environment.workspace().close();
    }

    private void report(ErrorConsumer target, SqlException error, long weight) {
        if (worker == 0) {
            target.accept(error, weight);
            return;
        }
        errors.add(new HeldError(target, error, weight));
        if (errors.size() == MOST_HELD_ERRORS) {
            stage.makeRoom(worker);
        }
    }
}
