package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;

/**
 * An invertible call with DISTINCT, over values that have several spellings. Its accumulator holds each value of a group
 * once.
 *
 * <p>Each value of each group is a partition, whose entries count the rows of its spellings, such as 1.0 and 1.00. The
 * accumulator holds the first spelling with a positive count.
 */
final class DistinctCall implements CallState {
    private final CallDefinition definition;
    private final AccumulatedCall accumulated;
    private final OrderedState state;
    private final OrderedCursor cursor;
    private final KeyBatch values;
    private final Bytes spelling = new Bytes();

    DistinctCall(CallDefinition definition, AccumulatedCall accumulated, OrderedState state) {
        this.definition = definition;
        this.accumulated = accumulated;
        this.state = state;
        cursor = state.newCursor();
        values = new KeyBatch(KeyEncoder.of(definition.inputTypes(), definition.groupAndArgumentColumns()));
    }

    @Override
    public void add(Batch changes, KeyBatch groupKeys, int[] groups, long[] weights) {
        state.prefetch(values.fill(changes));
        for (int row = 0; row < changes.size(); row++) {
            if (definition.takes(changes, row)) {
                cursor.open(values, groupKeys, row);
                add(changes, row, groups[row], weights[row]);
            }
        }
        state.relieve();
    }

    @Override
    public void result(int group, Bytes groupKey, Cell out) {
        accumulated.result(group, groupKey, out);
    }

    private void add(Batch changes, int row, int group, long weight) {
        definition.writeArguments(changes, row, spelling.clear());
        long count = cursor.add(spelling, weight);
        boolean present = count > 0;
        if (present == (count - weight > 0) || moveToEarlierSpelling()) {
            return;
        }
        long change = present ? 1 : -1;
        accumulated.add(definition.arguments(changes), row, group, change);
        if (moveToLaterSpelling()) {
            accumulated.add(definition.readArguments(cursor.key()), 0, group, -change);
        }
    }

    private boolean moveToEarlierSpelling() {
        boolean found = cursor.lower(spelling);
        while (found && cursor.count() < 0) {
            found = cursor.previous();
        }
        return found;
    }

    private boolean moveToLaterSpelling() {
        boolean found = cursor.higher(spelling);
        while (found && cursor.count() < 0) {
            found = cursor.next();
        }
        return found;
    }
}
