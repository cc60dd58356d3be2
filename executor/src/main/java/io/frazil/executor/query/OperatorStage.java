package io.frazil.executor.query;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.executor.operator.Operator;
import io.frazil.executor.operator.OperatorFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes an operator through its one epoch, feeding it its inputs one after the other. */
final class OperatorStage implements Stage {
    /** An input of the operator, with its position in the plan. */
    record Input(int position, Stage.Factory subtree) {}

    private final Operator operator;
    private final List<Input> inputs;
    private final Scope scope;
    private @Nullable Stage current;
    private int nextInput;
    private boolean initialized;
    private boolean ended;

    /** Feeds {@code inputs} in the order of the list. */
    OperatorStage(OperatorFactory factory, List<Input> inputs, Scope scope, BatchConsumer output) {
        this.inputs = inputs;
        this.scope = scope;
        operator = factory.create(scope.contextFor(output));
    }

    @Override
    public boolean step() {
        if (!initialized) {
            initialized = true;
            operator.initialize();
        }
        if (operator.resume()) {
            return true;
        }
        if (ended) {
            return false;
        }
        if (nextInput == inputs.size()) {
            ended = true;
            operator.endEpoch();
            return operator.resume();
        }
        Input input = inputs.get(nextInput);
        if (operator.isSatisfied() || !stepInput(input)) {
            current = null;
            nextInput++;
            finishWork();
            operator.endInput(input.position());
        }
        return true;
    }

    private boolean stepInput(Input input) {
        if (current == null) {
            current = input.subtree().open(scope, batch -> feed(input.position(), batch));
        }
        try {
            return current.step();
        } catch (Satisfied satisfied) {
            if (satisfied.stage != this) {
                throw satisfied;
            }
            return false;
        }
    }

    private void feed(int position, Batch batch) {
        scope.resources().cancellation().run();
        if (!batch.isEmpty()) {
            finishWork();
            operator.accept(position, batch);
            if (operator.isSatisfied()) {
                throw new Satisfied(this);
            }
        }
    }

    private void finishWork() {
        while (operator.resume()) {
            scope.resources().cancellation().run();
        }
    }

    /** Unwinds the operators below a stage that needs no more rows, even from the middle of their loops. */
    private static final class Satisfied extends RuntimeException {
        private static final long serialVersionUID = 1;

        final transient OperatorStage stage;

        Satisfied(OperatorStage stage) {
            super(null, null, false, false);
            this.stage = stage;
        }
    }
}
