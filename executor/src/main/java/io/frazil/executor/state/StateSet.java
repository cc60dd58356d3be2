package io.frazil.executor.state;

import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Owns the states of one dataflow or query. */
public final class StateSet implements AutoCloseable {
    private final MemoryBudget budget;
    private final List<SpillingState> states = new ArrayList<>();

    public StateSet(MemoryBudget budget) {
        this.budget = budget;
    }

    /** A factory whose states belong to this set, each over the next of {@code coldStates}. */
    public StateFactory factory(Supplier<ColdState> coldStates) {
        return new StateFactory(coldStates, budget, states::add);
    }

    /** The states so far. Until the first {@link #relieve}, they are in the order in which they were made. */
List<SpillingState> members() { return List.copyOf(states); }

/** Writes every changed entry to cold storage. */
    public void freeze() {
        states.forEach(SpillingState::writeChanges);
    }

    /** Relieves every state, the largest first. */
    public void relieve() {
        if (budget.isExceeded()) {
            states.sort(Comparator.comparingLong(SpillingState::memoryBytes).reversed());
        }
        states.forEach(SpillingState::relieve);
    }

    public long memoryBytes() {
        return states.stream().mapToLong(SpillingState::memoryBytes).sum();
    }

    /** Gives all memory back to the budget, and writes nothing. */
    @Override
    public void close() {
        states.forEach(SpillingState::close);
        states.clear();
    }
}
