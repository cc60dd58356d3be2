package io.frazil.engine.pipeline;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.KeySelection;
import io.frazil.iceberg.scan.ScanResources;
import io.frazil.store.TableWrites;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/**
 * What to read of a relation.
 *
 * @param keys the part of its key or index to read; a relation without a key gives all its rows
 * @param writes the reader's own writes, if the relation is a table
 * @param deadLetters takes rows of {@link DeadLetters#ENTRY} for the records that a scan of a source leaves out
 * @param time when those are recorded
 */
public record ScanRequest(
        List<Integer> columns,
        KeySelection keys,
        TableWrites.Visible writes,
        BufferAllocator allocator,
        BatchConsumer deadLetters,
        long time,
        MemoryBudget budget,
        Runnable checkCancelled) {
    public ScanResources lakeResources() {
        return new ScanResources(allocator, budget, checkCancelled);
    }

    public int[] columnIndexes() {
        return columns.stream().mapToInt(Integer::intValue).toArray();
    }
}
