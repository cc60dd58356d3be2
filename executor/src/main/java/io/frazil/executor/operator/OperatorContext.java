package io.frazil.executor.operator;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.executor.state.StateFactory;

/**
 * All that one operator is given. The host frees its columns and freezes and closes its states.
 *
 * @param output takes batches of bounded size, and checks for cancellation at each
 */
public record OperatorContext(Host host, Workspace workspace, StateFactory states, BatchConsumer output) {
    public OperatorContext withOutput(BatchConsumer newOutput) {
        return new OperatorContext(host, workspace, states, newOutput);
    }
}
