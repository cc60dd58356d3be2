package io.frazil.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.thread.Daemons;
import io.frazil.log.LocalDisk;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** {@code bin/frazil serve} as a user would start it, on free ports and in a temporary folder. */
public final class ServerProcess implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("ready on (\\S+): PostgreSQL port (\\d+), Kafka port (\\d+)");

    private final Path folder = Files.createTempDirectory("frazil-benchmark-");
    private final List<String> command = new ArrayList<>();
    private Process process;
    private Matcher ready;

    public ServerProcess(String... options) throws IOException {
        this(List.of(), options);
    }

    /** Started through another command, such as {@code taskset}. */
    public ServerProcess(List<String> wrapper, String... options) throws IOException {
        command.addAll(wrapper);
        command.addAll(List.of(System.getProperty("frazil.launcher", "bin/frazil"), "serve"));
        command.addAll(List.of("--data-dir", folder.toString()));
        command.addAll(List.of(options));
        for (String port : List.of("--pg-port", "--kafka-port", "--http-port")) {
            if (!command.contains(port)) {
                command.addAll(List.of(port, "0"));
            }
        }
        start();
    }

    /** Ends the process as kill -9 does. */
    public void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    /** Starts a server that has been killed again, on the same folder, and new ports unless they were given. */
    public void start() throws IOException {
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        BufferedReader log = process.inputReader(UTF_8);
        ready = awaitReady(log);
        Daemons.start("server-log", () -> log.lines().forEach(System.err::println));
    }

    private static Matcher awaitReady(BufferedReader log) throws IOException {
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            Matcher ports = READY.matcher(line);
            if (ports.find()) {
                return ports;
            }
            System.err.println(line);
        }
        throw new IOException("the server did not start");
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + ready.group(1) + ":" + ready.group(2) + "/frazil?user=frazil");
    }

    public void execute(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** A producer with Kafka's defaults, but for batches of up to 256 KB. */
    public KafkaProducer<byte[], byte[]> newProducer() {
        return new KafkaProducer<>(
                Map.of(
                        ProducerConfig.BOOTSTRAP_SERVERS_CONFIG,
                        bootstrap(),
                        ProducerConfig.BATCH_SIZE_CONFIG,
                        256 << 10),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    public String bootstrap() {
        return ready.group(1) + ":" + ready.group(3);
    }

    public Path folder() {
        return folder;
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** The user and system time of the whole process so far, with its compiler and collector. */
    public double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    @Override
    public void close() throws IOException {
        process.toHandle().destroy();
        process.onExit().join();
        new LocalDisk().delete(folder);
    }
}
