package io.frazil.executor.aggregate;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.executor.state.KeyBatch;

/** What one aggregate call keeps for all groups. */
interface CallState {
    /** Takes a batch, with the group key, the group and the weight of each row. */
    void add(Batch changes, KeyBatch groupKeys, int[] groups, long[] weights);

    /** Asked only at the end of an epoch, when no count is negative. */
    void result(int group, Bytes groupKey, Cell out);
}
