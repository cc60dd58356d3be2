package io.frazil.executor.operator;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.executor.expression.Environment;
import io.frazil.executor.state.StateFactory;

/**
 * All that one operator is given. Its host frees its columns, and freezes and closes its states.
 *
 * @param environment the time and the parameters, and where failing rows are reported
 * @param output takes batches of bounded size, and checks for cancellation at each
 */
public record OperatorContext(
        Environment environment, StateFactory states, BatchConsumer output, Runnable cancellation) {
    /** Whether there is a single epoch, with positive weights only. */
    public boolean isAdHoc() {
        return environment.stopsAtFailure();
    }

    public Workspace workspace() {
        return environment.workspace();
    }

    /** Throws if the work is no longer wanted. A long loop that emits nothing calls it now and then. */
    public void checkCancelled() {
        cancellation.run();
    }

    public OperatorContext withStates(StateFactory newStates) {
        return new OperatorContext(environment, newStates, output, cancellation);
    }

    public OperatorContext withOutput(BatchConsumer newOutput) {
        return new OperatorContext(environment, states, newOutput, cancellation);
    }
}
