package io.frazil.executor.operator;

import io.frazil.executor.state.OrderedState;
import java.util.ArrayList;
import java.util.List;

/** Keeps an operator's long loops within the memory budget, and lets them be cancelled. */
public final class Upkeep {
    private static final int STEPS_BETWEEN_CHECKS = 256;

    private final OperatorContext context;
    private final List<OrderedState> states = new ArrayList<>();
    private int steps;

    public Upkeep(OperatorContext context) {
        this.context = context;
    }

    /** A state that this relieves. */
    public OrderedState newState() {
        OrderedState state = context.states().newOrdered();
        states.add(state);
        return state;
    }

    /** Counts one turn of a loop. It may evict, so the caller holds no reader of a cursor. */
    public void step() {
        if (++steps == STEPS_BETWEEN_CHECKS) {
            check();
        }
    }

    /** Relieves the states, and throws if the work is no longer wanted. */
    public void check() {
        steps = 0;
        context.checkCancelled();
        for (int i = 0; i < states.size(); i++) {
            states.get(i).relieve();
        }
    }
}
