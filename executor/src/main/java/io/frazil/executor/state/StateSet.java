package io.frazil.executor.state;

import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Owns the states of one fragment of a dataflow, or of one scope of a query. */
public final class StateSet implements AutoCloseable {
    private final MemoryBudget budget;
    private final List<SpillingState> states = new ArrayList<>();

    public StateSet(MemoryBudget budget) {
        this.budget = budget;
    }

    /** A factory whose states belong to this set, each over the next of {@code coldStates}. */
    public StateFactory factory(Supplier<ColdState> coldStates) {
        return factory(coldStates, KeyGroups.ALL);
    }

    /** A factory for one worker's copy of an operator, whose states hold only some of what the cold states do. */
    public StateFactory factory(Supplier<ColdState> coldStates, KeyGroups owned) {
        Supplier<ColdState> parts = owned.areAll() ? coldStates : () -> new OwnedEntries(coldStates.get(), owned);
        return new StateFactory(parts, owned, budget, states::add);
    }

    /** Writes every changed entry to cold storage. */
    public void freeze() {
        states.forEach(SpillingState::freeze);
    }

    /** Writes up to {@code most} changed entries to cold storage, and returns how many. */
    public int writeSomeChanges(int most) {
        int written = 0;
        for (int i = 0; i < states.size() && written < most; i++) {
            written += states.get(i).writeSomeChanges(most - written);
        }
        return written;
    }

    /** Relieves every state, the largest first. */
    public void relieve() {
        if (budget.isExceeded()) {
            states.sort(Comparator.comparingLong(SpillingState::memoryBytes).reversed());
        }
        states.forEach(SpillingState::relieve);
    }

    /** Gives all memory back to the budget, and writes nothing. */
    @Override
    public void close() {
        states.forEach(SpillingState::close);
        states.clear();
    }
}
