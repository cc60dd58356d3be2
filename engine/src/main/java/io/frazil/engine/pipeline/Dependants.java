package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Those who take one node's changes. */
final class Dependants {
    private static final class Subscription {
        final Dependant dependant;
        final int input;
        final int[] columns;

        Subscription(Dependant dependant, int input, int[] columns) {
            this.dependant = dependant;
            this.input = input;
            this.columns = columns;
        }
    }

    private final List<Subscription> subscriptions = new ArrayList<>();
    private final Set<Dependant> distinct = new LinkedHashSet<>();
    private int[] columnsRead = {};

    void add(Dependant dependant, int input, List<Integer> columns) {
        subscriptions.add(new Subscription(
                dependant, input, columns.stream().mapToInt(Integer::intValue).toArray()));
        distinct.add(dependant);
        listColumns();
    }

    void remove(Dependant dependant) {
        if (distinct.remove(dependant)) {
            subscriptions.removeIf(subscription -> subscription.dependant == dependant);
            listColumns();
        }
    }

    boolean isEmpty() {
        return distinct.isEmpty();
    }

    /** Makes them all take the changes of another node instead. */
    void moveTo(Dependants others) {
        others.subscriptions.addAll(subscriptions);
        others.distinct.addAll(distinct);
        others.listColumns();
        List.copyOf(distinct).forEach(this::remove);
    }

    /** The columns that anyone reads, in order. Of a node that {@link Node#picksFields}, some may be fields. */
    int[] columnsRead() {
        return columnsRead;
    }

    /** Gives each subscriber the changes that {@code withColumns} has for the columns it reads. */
    void send(Function<int[], Batch> withColumns) {
        for (Subscription subscription : subscriptions) {
            Batch changes = withColumns.apply(subscription.columns);
            if (!changes.isEmpty()) {
                subscription.dependant.accept(subscription.input, changes);
            }
        }
    }

    void sendErrors(Batch errors) {
        distinct.forEach(dependant -> dependant.accept(Dependant.ERRORS, errors));
    }

    private void listColumns() {
        columnsRead = subscriptions.stream()
                .flatMapToInt(subscription -> Arrays.stream(subscription.columns))
                .distinct()
                .sorted()
                .toArray();
    }
}
