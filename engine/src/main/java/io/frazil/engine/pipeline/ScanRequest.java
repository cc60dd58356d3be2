package io.frazil.engine.pipeline;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.value.Datum;
import io.frazil.store.TableWrites;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/**
 * What to read of a relation.
 *
 * @param keyPrefix values of leading key columns; a relation that cannot use them gives all its rows
 * @param writes the reader's own writes, if the relation is a table
 * @param deadLetters takes rows of {@link DeadLetters#ENTRY} for the records that a scan of a source leaves out
 * @param time when those are recorded
 */
public record ScanRequest(
        List<Integer> columns,
        List<Datum> keyPrefix,
        TableWrites.Visible writes,
        BufferAllocator allocator,
        BatchConsumer deadLetters,
        long time) {
    int[] columnIndexes() {
        return columns.stream().mapToInt(Integer::intValue).toArray();
    }
}
