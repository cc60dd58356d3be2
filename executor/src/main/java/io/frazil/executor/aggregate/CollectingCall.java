package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.executor.operator.OperatorContext;
import io.frazil.executor.state.KeyBatch;

/**
 * An ad-hoc call, such as {@code string_agg}, whose accumulator grows with its input. Large accumulators would be written
 * and read again whole at each eviction. So once they have taken their share of memory, later rows are kept one by one,
 * and added to a group only when its result is due.
 */
final class CollectingCall implements CallState {
    private static final int SHARE_OF_BUDGET = 16;

    private final AccumulatedCall earlier;
    private final OrderedCall later;
    private final long mostBytes;
    private final Bytes saved = new Bytes();
    private final ByteReader reader = new ByteReader();
    private boolean isFull;

    CollectingCall(CallDefinition definition, AccumulatedCall earlier, OperatorContext context) {
        this.earlier = earlier;
        later = new OrderedCall(definition, context);
        mostBytes = context.states().budgetBytes() / SHARE_OF_BUDGET;
    }

    @Override
    public void add(Batch changes, KeyBatch groupKeys, int[] groups, long[] weights) {
        isFull = isFull || earlier.memoryBytes() > mostBytes;
        (isFull ? later : earlier).add(changes, groupKeys, groups, weights);
    }

    @Override
    public void result(int group, Bytes groupKey, Cell out) {
        if (isFull) {
            earlier.save(group, saved.clear());
            later.resultAfter(reader.reset(saved), groupKey, out);
        } else {
            earlier.result(group, groupKey, out);
        }
    }
}
