package io.frazil.engine.pipeline;

import io.frazil.core.memory.MemoryBudget;
import io.frazil.engine.worker.WorkerPool;
import io.frazil.executor.Operators;
import io.frazil.iceberg.Warehouse;
import io.frazil.kafka.feed.Feeds;
import io.frazil.kafka.sink.TopicSinks;
import io.frazil.log.Storage;
import io.frazil.store.Store;
import java.nio.file.Path;
import org.apache.arrow.memory.BufferAllocator;

/**
 * What nodes are made from. All of it is thread-safe.
 *
 * @param spools holds a folder for each sink
 * @param changes holds a folder for each change log
 * @param scratch holds files that a restart deletes
 */
public record Resources(
        BufferAllocator allocator,
        MemoryBudget budget,
        Operators operators,
        WorkerPool workers,
        Watchdog watchdog,
        Store store,
        Storage storage,
        Feeds feeds,
        TopicSinks topicSinks,
        Warehouse warehouse,
        Path spools,
        Path changes,
        Path scratch) {}
