package io.frazil.engine;

import io.frazil.engine.worker.Parallelism;
import io.frazil.executor.state.KeyGroups;
import io.frazil.log.Disk;
import io.frazil.log.LocalDisk;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * How an engine runs.
 *
 * @param memoryBytes the one budget for state, batches, RocksDB, transactions and queries
 * @param onFatal hears of a failure, such as a failed fsync, after which the engine cannot go on. It should end the
 *     process: the next start recovers all that was acknowledged
 */
public record EngineOptions(
        Path dataFolder,
        long memoryBytes,
        Parallelism parallelism,
        Duration checkpointInterval,
        Clock clock,
        Disk disk,
        Consumer<Throwable> onFatal) {
    /** The machine's own cores, clock and disk, with a checkpoint every ten seconds. */
    public static EngineOptions of(Path dataFolder, long memoryBytes, Consumer<Throwable> onFatal) {
        return new EngineOptions(
                dataFolder,
                memoryBytes,
                Parallelism.of(Math.min(KeyGroups.COUNT, Runtime.getRuntime().availableProcessors())),
                Duration.ofSeconds(10),
                Clock.systemUTC(),
                new LocalDisk(),
                onFatal);
    }

    public EngineOptions withParallelism(Parallelism newParallelism) {
        return new EngineOptions(dataFolder, memoryBytes, newParallelism, checkpointInterval, clock, disk, onFatal);
    }

    public EngineOptions withClock(Clock newClock) {
        return new EngineOptions(dataFolder, memoryBytes, parallelism, checkpointInterval, newClock, disk, onFatal);
    }

    public EngineOptions withCheckpointInterval(Duration interval) {
        return new EngineOptions(dataFolder, memoryBytes, parallelism, interval, clock, disk, onFatal);
    }
}
