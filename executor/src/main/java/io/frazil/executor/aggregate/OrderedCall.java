package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.SortKey;
import io.frazil.core.value.Cell;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.operator.Upkeep;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.OrderedCursor;
import io.frazil.executor.state.OrderedState;
import io.frazil.functions.Accumulator;
import io.frazil.functions.Retraction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A call that keeps each group's input in order, and works out a result from its first row, its last, or all of them.
 *
 * <p>An entry's key is the row's ordering and then its arguments in row form, and its value is the length of the
 * ordering. In a view, ties are therefore broken by the arguments; in an ad-hoc query they are broken by arrival.
 */
final class OrderedCall implements CallState {

    private final CallDefinition definition;
    private final Upkeep upkeep;
    private final Retraction kind;
    private final boolean extreme;
    private final boolean numbersArrivals;
    private final KeyEncoder ordering;
    private final OrderedState state;
    private final OrderedCursor cursor;
    private final Accumulator accumulator;
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();
    private long arrivals;

    OrderedCall(CallDefinition definition, OperatorContext context) {
        this.definition = definition;
        upkeep = new Upkeep(context);
        kind = definition.retraction();
        extreme = kind == Retraction.LEAST || kind == Retraction.GREATEST;
        numbersArrivals = context.isAdHoc() && !definition.call().distinct();
        ordering = KeyEncoder.ordering(definition.inputTypes(), orderOf(definition.call()));
        state = upkeep.newState();
        cursor = state.newCursor();
        accumulator = definition.newAccumulator();
        accumulator.ensureCapacity(1);
    }

    private List<SortKey> orderOf(AggregateCall call) {
        List<SortKey> order = new ArrayList<>(extreme ? List.of() : call.order());
        if ((order.isEmpty() && !numbersArrivals) || call.distinct()) {
            call.arguments().forEach(column -> order.add(new SortKey(column, false, false)));
        }
        return order;
    }

    @Override
    public void add(Batch changes, KeyBatch groupKeys, int[] groups, long[] weights) {
        state.prefetch(groupKeys);
        for (int row = 0; row < changes.size(); row++) {
            if (definition.takes(changes, row) && !(extreme && definition.arguments(changes)[0].isNull(row))) {
                cursor.open(groupKeys, row);
                add(changes, row, weights[row]);
            }
        }
        state.relieve();
    }

    @Override
    public void result(int group, Bytes groupKey, Cell out) {
        accumulator.reset(0);
        finish(groupKey, out);
    }

    /** The result of a group whose earlier rows are in an accumulator that has been saved. */
    void resultAfter(ByteReader saved, Bytes groupKey, Cell out) {
        accumulator.load(0, saved);
        finish(groupKey, out);
    }

    private void finish(Bytes groupKey, Cell out) {
        cursor.open(groupKey);
        if (kind == Retraction.RECOMPUTED) {
            do {
                accumulateAll();
            } while (accumulator.startsAnotherPass(0));
        } else if (takesFirst() ? cursor.first() : cursor.last()) {
            accumulate(1);
        }
        state.relieve();
        accumulator.result(0, out);
    }

    private boolean takesFirst() {
        return kind == Retraction.LEAST || kind == Retraction.FIRST;
    }

    private void add(Batch changes, int row, long weight) {
        ordering.write(changes, row, key.clear());
        if (numbersArrivals) {
            key.appendLong(arrivals++);
        }
        value.clear().appendVarint(key.length());
        definition.writeArguments(changes, row, key);
        cursor.add(key, value, weight);
        if (kind != Retraction.RECOMPUTED && definition.isAppendOnly()) {
            dropRunnerUp();
        }
    }

    /** Without retractions only the winning row can ever matter. */
    private void dropRunnerUp() {
        if (takesFirst() ? cursor.first() && cursor.next() : cursor.last() && cursor.previous()) {
            cursor.remove();
        }
    }

    private void accumulateAll() {
        boolean distinct = definition.call().distinct();
        key.clear();

        for (boolean found = cursor.first(); found; found = cursor.next()) {
            if (!distinct) {
                accumulate(cursor.count());
            } else if (isNewValue()) {
                accumulate(1);
            }
            upkeep.step();
        }
    }

    /** Whether the entry's ordering differs from the one before, which {@link #key} holds. */
    private boolean isNewValue() {
        int length = (int) cursor.value().readVarint();
        ByteReader entry = cursor.key();
        int start = entry.position();
        boolean same = Arrays.equals(key.array(), 0, key.length(), entry.array(), start, start + length);
        key.set(entry.array(), start, length);
        return !same;
    }

    private void accumulate(long weight) {
        int orderingLength = (int) cursor.value().readVarint();
        ByteReader entry = cursor.key();
        entry.skip(orderingLength);
        accumulator.add(definition.readArguments(entry), 0, 0, weight);
    }
}
