package io.frazil.executor.state;

import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Makes one operator's states. A view finds its cold entries again by the order of these calls, so an operator makes
 * its states when it is constructed, in an order that depends on its plan node alone.
 *
 * <p>If workers share an operator, each copy may touch only the keys of the rows that it is given. It also has the
 * partition with the empty key to itself, for notes that are gone when the epoch ends. What must last and has no
 * key is a {@link KeyGroupIndex} or a {@link SharedNumber}.
 */
public final class StateFactory {
    private final Supplier<ColdState> coldStates;
    private final KeyGroups keyGroups;
    private final MemoryBudget budget;
    private final Consumer<SpillingState> owner;

    StateFactory(
            Supplier<ColdState> coldStates, KeyGroups keyGroups, MemoryBudget budget, Consumer<SpillingState> owner) {
        this.coldStates = coldStates;
        this.keyGroups = keyGroups;
        this.budget = budget;
        this.owner = owner;
    }

    public MapState newMap(MapValues values) {
        return owned(new MapState(coldStates.get(), budget, values));
    }

    /** An ordered map or a multimap. */
    public OrderedState newOrdered() {
        return owned(new OrderedState(coldStates.get(), keyGroups, budget));
    }

    /** Only in an ad-hoc query. */
    public ChunkSpool newSpool() {
        return owned(new ChunkSpool(coldStates.get(), budget));
    }

    /** The size of the budget that these states share with all others. */
    public long budgetBytes() {
        return budget.limit();
    }

    /** Counts memory that an operator holds outside its states. */
    public Reservation newReservation() {
        return owned(new Reservation(budget));
    }

    /** A factory like this, each of whose states tells the next of {@code observers} how its memory grows and shrinks. */
    public StateFactory reportingGrowthTo(Supplier<LongConsumer> observers) {
        return alsoTelling(state -> state.reportGrowthTo(observers.get()));
    }

    StateFactory alsoTelling(Consumer<SpillingState> observer) {
        return new StateFactory(coldStates, keyGroups, budget, owner.andThen(observer));
    }

    private <T extends SpillingState> T owned(T state) {
        state.setParts(keyGroups.workers());
        owner.accept(state);
        return state;
    }
}
