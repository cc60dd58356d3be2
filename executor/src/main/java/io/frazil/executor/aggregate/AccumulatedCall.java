package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.value.Cell;
import io.frazil.executor.state.KeyBatch;
import io.frazil.executor.state.MapValues;
import io.frazil.functions.Accumulator;

/** A call whose accumulator takes the changes as they come, and is all that it keeps. */
final class AccumulatedCall implements CallState, MapValues {
    private final CallDefinition definition;
    private Accumulator accumulator;
    private int groupLimit;
    private long[] filteredWeights = {};

    AccumulatedCall(CallDefinition definition) {
        this.definition = definition;
        accumulator = definition.newAccumulator();
    }

    @Override
    public void add(Batch changes, KeyBatch groupKeys, int[] groups, long[] weights) {
        add(changes, groups, weights);
    }

    void merge(int group, ByteReader in) {
        accumulator.merge(group, in);
    }

    void add(Batch changes, int[] groups, long[] weights) {
        accumulator.addAll(definition.arguments(changes), groups, filtered(changes, weights), changes.size());
    }

    void add(Column[] arguments, int row, int group, long weight) {
        accumulator.add(arguments, row, group, weight);
    }

    @Override
    public void result(int group, Bytes groupKey, Cell out) {
        accumulator.result(group, out);
    }

    @Override
    public void reset(int group) {
        if (group < groupLimit) {
            accumulator.reset(group);
        } else {
            groupLimit = group + 1;
            accumulator.ensureCapacity(groupLimit);
        }
    }

    @Override
    public void load(int group, ByteReader in) {
        accumulator.load(group, in);
    }

    @Override
    public void save(int group, Bytes out) {
        accumulator.save(group, out);
    }

    @Override
    public void clear() {
        accumulator = definition.newAccumulator();
        groupLimit = 0;
    }

    @Override
    public long memoryBytes() {
        return accumulator.sizeInBytes();
    }

    private long[] filtered(Batch changes, long[] weights) {
        if (definition.call().filter() == AggregateCall.NO_FILTER) {
            return weights;
        }
        if (filteredWeights.length < weights.length) {
            filteredWeights = new long[weights.length];
        }
        for (int row = 0; row < changes.size(); row++) {
            filteredWeights[row] = definition.takes(changes, row) ? weights[row] : 0;
        }
        return filteredWeights;
    }
}
