package io.frazil.iceberg.scan;

import io.frazil.core.memory.MemoryBudget;
import org.apache.arrow.memory.BufferAllocator;

/**
 * What a scan is lent. All of it is thread-safe.
 *
 * @param budget counts the keys that hide rows
 * @param checkCancelled is run often, and throws to end the scan
 */
public record ScanResources(BufferAllocator allocator, MemoryBudget budget, Runnable checkCancelled) {
    /** For work that nobody cancels, and whose keys may take a quarter of the heap. */
    public static ScanResources inBackground(BufferAllocator allocator) {
        return new ScanResources(
                allocator, new MemoryBudget(Runtime.getRuntime().maxMemory() / 4), () -> {});
    }
}
