package io.frazil.sqllogictest;

import io.frazil.engine.EngineOptions;
import io.frazil.engine.backup.FolderImage;
import io.frazil.engine.worker.Parallelism;
import io.frazil.log.LocalDisk;
import io.frazil.server.Ports;
import io.frazil.server.Server;
import io.frazil.sqllogictest.Target.Sent;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A server in this process, on free ports, in a temporary folder and with a clock that only a test moves. Its workers
 * share even a single row, and their number changes at every start.
 */
public final class EmbeddedFrazil implements Target {
    private static final List<Integer> WORKERS = List.of(5, 2, 1);
    private static final long DEFAULT_MEMORY = 256 << 20;

    private final Path home = Files.createTempDirectory("frazil-test-");
    private final SteppedClock clock = new SteppedClock();
    private final List<Throwable> fatal = new CopyOnWriteArrayList<>();
    private final EngineOptions options;
    private int starts;
    private Server server;

    public EmbeddedFrazil() throws IOException {
        this(DEFAULT_MEMORY);
    }

    public EmbeddedFrazil(long memoryBytes) throws IOException {
        this(memoryBytes, null);
    }

    private EmbeddedFrazil(long memoryBytes, @Nullable Path kept) throws IOException {
        if (kept != null) {
            try (FileSystem zip = FileSystems.newFileSystem(kept)) {
                copy(zip.getPath("data"), dataFolder());
            }
        }
        // With no checkpoints but those that statements ask for, a crash has the most to replay.
        options = EngineOptions.of(dataFolder(), memoryBytes, fatal::add)
                .withClock(clock)
                .withCheckpointInterval(Duration.ofDays(1));
        server = start();
    }

    /** A server on a data folder that {@link #keep} wrote. */
    public static EmbeddedFrazil openKept(Path zip) throws IOException {
        return new EmbeddedFrazil(DEFAULT_MEMORY, zip);
    }

    /** Writes a new zip file of the data folder as a crash would leave it. */
    void keep(Path file) throws IOException {
        Path left = home.resolve("kept");
        copyInstant(left);
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
            copy(left, zip.getPath("data"));
        }
    }

    public Path dataFolder() {
        return home.resolve("data");
    }

    public String url() {
        return "jdbc:postgresql://" + server.host() + ":" + server.postgresPort() + "/frazil?user=frazil";
    }

    public String httpAddress() {
        return "http://" + server.host() + ":" + server.httpPort();
    }

    public String bootstrap() {
        return server.host() + ":" + server.kafkaPort();
    }

    @Override
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url());
    }

    /** A crash is the data folder as it was before the server was told to stop. */
    @Override
    public void restart(boolean crash) throws IOException {
        Path before = home.resolve("before");
        if (crash) {
            copyInstant(before);
        }
        server.close();
        if (crash) {
            new LocalDisk().delete(dataFolder());
            Files.move(before, dataFolder());
        }
        server = start();
    }

    private Server start() throws IOException {
        Parallelism parallelism = new Parallelism(WORKERS.get(starts++ % WORKERS.size()), 0);
        return Server.start(options.withParallelism(parallelism), Ports.anyFree());
    }

    private void copyInstant(Path to) throws IOException {
        Path file = home.resolve("instant.zip");
        try (FolderImage image = server.engine().takeImage();
                OutputStream out = Files.newOutputStream(file)) {
            image.writeTo(out);
        }
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            copy(zip.getPath("/"), to);
        }
    }

    /** Leaves out RocksDB's working files, which recovery discards and a compaction may be changing. */
    static void copy(Path from, Path to) throws IOException {
        Files.copy(from, to);
        if (Files.isDirectory(from) && !from.endsWith("store/working")) {
            try (Stream<Path> children = Files.list(from)) {
                for (Path child : children.toList()) {
                    copy(child, to.resolve(child.getFileName().toString()));
                }
            }
        }
    }

    @Override
    public void produceKeyed(String topic, int partition, List<Sent> records) {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrap()),
                new StringSerializer(),
                new StringSerializer())) {
            List<Future<RecordMetadata>> sent = records.stream()
                    .map(record -> producer.send(new ProducerRecord<>(topic, partition, record.key(), record.value())))
                    .toList();
            for (Future<RecordMetadata> acknowledgement : sent) {
                acknowledgement.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException("could not produce to " + topic, e);
        }
    }

    @Override
    public void advance(Duration time) {
        clock.advance(time);
    }

    /** Fails if the server met a fatal error or leaked a buffer. */
    @Override
    public void close() throws IOException {
        try {
            server.close();
        } finally {
            new LocalDisk().delete(home);
        }
        if (!fatal.isEmpty()) {
            throw new IllegalStateException("the server stopped", fatal.get(0));
        }
    }
}
