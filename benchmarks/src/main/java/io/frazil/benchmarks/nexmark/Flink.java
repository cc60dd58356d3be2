package io.frazil.benchmarks.nexmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.frazil.benchmarks.Peers;
import io.frazil.log.LocalDisk;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Flink SQL, through the shell in {@code benchmarks/peers/flink}. Each job has a new local cluster in the same JVM. */
public final class Flink implements Contestant {
    private final Dialect dialect;
    private final Path folder = Files.createTempDirectory("frazil-flink-");
    private final List<String> peers;
    private final List<String> heap;
    private final Map<String, String> settings;
    private Process process;
    private Duration timeLimit = Duration.ZERO;

    private Flink(List<String> peers, Watermarks watermarks, List<String> heap, Map<String, String> settings)
            throws IOException {
        dialect = new Dialect("flink.sql", watermarks);
        this.peers = peers;
        this.heap = heap;
        this.settings = settings;
        process = start();
    }

    /** State as objects, in a heap large enough that the collector seldom runs. */
    static Flink withHeapState(Watermarks watermarks) throws IOException {
        return withHeapState(List.of("flink"), watermarks);
    }

    /** With heap state, and Iceberg's connector. */
    public static Flink withIceberg(Watermarks watermarks) throws IOException {
        return withHeapState(List.of("flink", "flink-iceberg"), watermarks);
    }

    private static Flink withHeapState(List<String> peers, Watermarks watermarks) throws IOException {
        return new Flink(
                peers,
                watermarks,
                List.of("-Xms8g", "-Xmx8g"),
                Map.of("state.backend.type", "hashmap", "taskmanager.memory.managed.size", "512m"));
    }

    /**
     * State in RocksDB, whose caches and write buffers share {@code stateMegabytes}. Its filters and indexes are
     * partitioned, as Frazil's are: once a file's whole filter outgrows a shard of the cache, it is read again for every
     * key, and the job all but stops.
     */
    public static Flink withRocksDb(Watermarks watermarks, long stateMegabytes, long heapMegabytes) throws IOException {
        return new Flink(
                List.of("flink"),
                watermarks,
                List.of("-Xms" + heapMegabytes + "m", "-Xmx" + heapMegabytes + "m"),
                Map.of(
                        "state.backend.type", "rocksdb",
                        "state.backend.rocksdb.use-bloom-filter", "true",
                        "state.backend.rocksdb.memory.partitioned-index-filters", "true",
                        "state.backend.rocksdb.compression.per.level", "NO_COMPRESSION;NO_COMPRESSION;LZ4_COMPRESSION",
                        "execution.checkpointing.incremental", "true",
                        "taskmanager.memory.managed.size", stateMegabytes + "m"));
    }

    /** The parallel collector costs the least processor time. */
    private Process start() throws IOException {
        List<String> arguments = new ArrayList<>(heap);
        arguments.add("-XX:+UseParallelGC");
        Stream.of("lang", "util", "time", "nio", "util.concurrent", "util.concurrent.atomic")
                .forEach(name -> arguments.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
        arguments.add("io.frazil.peers.flink.FlinkShell");
        return Peers.start(Peers.java(peers, folder, arguments));
    }

    @Override
    public Measurement measure(String query, Topic topic) throws IOException {
        prepare(query, topic);
        send("start", dialect.query(query));
        return Measurement.of(process.toHandle(), topic, () -> send("await", ""));
    }

    @Override
    public Measurement write(String job, Topic topic, Path warehouse) throws IOException {
        prepare(job, topic);
        for (String statement : dialect.job(job, warehouse)) {
            send("run", statement);
        }
        return Measurement.of(process.toHandle(), topic, () -> send("await", ""));
    }

    @Override
    public Rows result(String query, Topic topic) throws IOException {
        prepare(query, topic);
        send("collect", dialect.query(query));
        Rows rows = new Rows();
        try (Stream<String> changes = Files.lines(folder.resolve("changes.tsv"))) {
            changes.map(line -> line.split("\t", 2))
                    .forEach(change -> rows.change(change[1], Long.parseLong(change[0])));
        }
        return rows;
    }

    private void prepare(String query, Topic topic) throws IOException {
        if (!process.isAlive()) {
            process = start();
        }
        timeLimit = topic.timeLimit();
        send("reset", "");
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            send("run", "SET '" + setting.getKey() + "' = '" + setting.getValue() + "'");
        }
        send("run", "SET 'execution.checkpointing.dir' = '" + folder.toUri() + "'");
        for (String statement : dialect.preparation(query, topic)) {
            send("run", statement);
        }
    }

    private void send(String command, String sql) throws IOException {
        Writer input = process.outputWriter(UTF_8);
        input.write(command + " " + sql + "\n");
        input.flush();
        AtomicBoolean isLate = new AtomicBoolean();
        CompletableFuture<Void> watchdog = CompletableFuture.runAsync(
                () -> {
                    isLate.set(true);
                    process.toHandle().destroyForcibly();
                },
                CompletableFuture.delayedExecutor(timeLimit.toSeconds(), SECONDS));
        Optional<String> answer = process.inputReader(UTF_8)
                .lines()
                .filter(line -> line.equals("ok") || line.startsWith("failed: "))
                .findFirst();
        watchdog.cancel(false);
        if (answer.equals(Optional.of("ok"))) {
            return;
        }
        kill();
        if (isLate.get()) {
            throw new IOException("Flink was still running after " + timeLimit.toSeconds() + " seconds");
        }
        throw new IOException("Flink " + answer.orElse("ended with status " + process.exitValue()));
    }

    private void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException {
        kill();
        new LocalDisk().delete(folder);
    }
}
