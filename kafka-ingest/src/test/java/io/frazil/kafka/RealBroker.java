package io.frazil.kafka;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.internals.Exit;

/** Apache Kafka itself, as one KRaft node on loopback, in a process that ends with the tests' own. */
public final class RealBroker implements AutoCloseable {
    private final Path folder;
    private final int port;
    private final int controllerPort;
    private final Uuid clusterId;
    private Process process;

    /** Starts a broker whose files, and whose output in {@code broker.log}, are in {@code folder}. */
    public RealBroker(Path folder) throws IOException, InterruptedException {
        this(folder, "");
    }

    /** The lines of {@code settings} add to or replace the usual ones. There %1$d is the port and %2$d the controller's. */
    public RealBroker(Path folder, String settings) throws IOException, InterruptedException {
        this(folder, settings, Uuid.randomUuid(), freePort());
    }

    private RealBroker(Path folder, String settings, Uuid clusterId, int controllerPort)
            throws IOException, InterruptedException {
        this.folder = folder;
        this.clusterId = clusterId;
        this.controllerPort = controllerPort;
        port = freePort();
        Files.writeString(
                folder.resolve("broker.properties"), """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@127.0.0.1:%2$d
                log.dirs=data
                auto.create.topics.enable=false
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                log.cleaner.backoff.ms=100
                log.cleaner.dedupe.buffer.size=2097152
                broker.heartbeat.interval.ms=250
                broker.session.timeout.ms=4000
                """.concat(settings).formatted(port, controllerPort));
        start();
    }

    /** Starts one more broker in this one's cluster, which needs this one to be running. */
    public RealBroker addBroker(int id, Path brokerFolder) throws IOException, InterruptedException {
        String settings = "process.roles=broker\nlisteners=PLAINTEXT://127.0.0.1:%1$d\nnode.id=" + id;
        return new RealBroker(brokerFolder, settings, clusterId, controllerPort);
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** What runs in the broker's process. It stops when its input ends, which is when the tests' process does. */
    public static void main(String[] arguments) throws IOException {
        Exit.setExitProcedure((status, message) -> {});
        StorageTool.main(
                new String[] {"format", "--ignore-formatted", "--cluster-id=" + arguments[0], "-c", "broker.properties"
                });
        Exit.resetExitProcedure();
        new Thread(() -> Kafka.main(new String[] {"broker.properties"})).start();
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }

    public String bootstrapServers() {
        return "127.0.0.1:" + port;
    }

    /** Starts the broker again after {@link #close}, with the records that it had, and waits until it answers. */
    public void start() throws IOException, InterruptedException {
        Path output = folder.resolve("broker.log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx512m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RealBroker.class.getName(),
                        clusterId.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrapServers()))) {
            admin.listTopics().names().get();
        } catch (ExecutionException e) {
            close();
            throw new IOException("the broker did not start:\n" + Files.readString(output), e);
        }
    }

    /** Kills the broker. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
