package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.KeyEncoder;
import io.frazil.executor.state.MapState;
import io.frazil.executor.state.MapValues;
import io.frazil.executor.state.StateFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The invertible DISTINCT calls that have the same arguments, of types whose values have one spelling. They differ only
 * in function and filter, so they share an entry for each value of each group. It counts the rows that each call took.
 */
final class DistinctValues {
    private final List<Call> calls = new ArrayList<>();
    private final Counts counts = new Counts();
    private final MapState state;
    private final KeyBatch values;
    private final boolean appendOnly;

    DistinctValues(CallDefinition first, StateFactory states) {
        state = states.newMap(counts);
        values = new KeyBatch(KeyEncoder.of(first.inputTypes(), first.groupAndArgumentColumns()));
        appendOnly = first.isAppendOnly();
    }

    /** Adds a call. All are added before the first row comes. */
    CallState include(CallDefinition definition, AccumulatedCall accumulated) {
        Call call = new Call(definition, accumulated);
        calls.add(call);
        return call;
    }

    private void add(Batch changes, KeyBatch groupKeys, int[] groups, long[] weights) {
        state.prefetch(values.fill(changes));
        for (int row = 0; row < changes.size(); row++) {
            int entry = MapState.NONE;
            for (int index = 0; index < calls.size(); index++) {
                Call call = calls.get(index);
                if (call.definition.takes(changes, row)) {
                    entry = entry == MapState.NONE ? state.findOrAdd(values, groupKeys, row) : entry;
                    int change = count(entry, index, weights[row]);
                    if (change != 0) {
                        call.accumulated.add(call.definition.arguments(changes), row, groups[row], change);
                    }
                }
            }
            if (entry != MapState.NONE && !appendOnly && counts.areZero(entry)) {
                state.remove(entry);
            }
        }
        state.relieve();
    }

    /** Returns 1 if the value has become present for the call, -1 if it has gone, and otherwise 0. */
    private int count(int entry, int call, long weight) {
        int slot = entry * calls.size() + call;
        long before = counts.slots[slot];
        if (appendOnly && before > 0) {
            return 0;
        }
        counts.slots[slot] = before + weight;
        state.markChanged(entry);
        return Boolean.compare(before + weight > 0, before > 0);
    }

    private final class Call implements CallState {
        private final CallDefinition definition;
        private final AccumulatedCall accumulated;
        private final boolean isFirst = calls.isEmpty();

        Call(CallDefinition definition, AccumulatedCall accumulated) {
            this.definition = definition;
            this.accumulated = accumulated;
        }

        /** The first call takes the batch for all. */
        @Override
        public void add(Batch changes, KeyBatch groupKeys, int[] groups, long[] weights) {
            if (isFirst) {
                DistinctValues.this.add(changes, groupKeys, groups, weights);
            }
        }

        @Override
        public void result(int group, Bytes groupKey, Cell out) {
            accumulated.result(group, groupKey, out);
        }
    }

    private final class Counts implements MapValues {
        private long[] slots = {};

        boolean areZero(int entry) {
            for (int slot = start(entry); slot < start(entry + 1); slot++) {
                if (slots[slot] != 0) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void reset(int entry) {
            if (start(entry + 1) > slots.length) {
                slots = Arrays.copyOf(slots, start(entry + entry / 2 + 8));
            }
            Arrays.fill(slots, start(entry), start(entry + 1), 0);
        }

        @Override
        public void load(int entry, ByteReader in) {
            for (int slot = start(entry); slot < start(entry + 1); slot++) {
                slots[slot] = in.readSignedVarint();
            }
        }

        @Override
        public void save(int entry, Bytes out) {
            for (int slot = start(entry); slot < start(entry + 1); slot++) {
                out.appendSignedVarint(slots[slot]);
            }
        }

        @Override
        public void clear() {
            slots = new long[0];
        }

        @Override
        public long memoryBytes() {
            return (long) Long.BYTES * slots.length;
        }

        private int start(int entry) {
            return Math.multiplyExact(entry, calls.size());
        }
    }
}
