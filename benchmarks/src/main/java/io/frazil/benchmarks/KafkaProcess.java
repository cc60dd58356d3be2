package io.frazil.benchmarks;

import io.frazil.log.LocalDisk;
import io.frazil.sqllogictest.FreePorts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/** Apache Kafka, as one node on loopback in a temporary folder. */
public final class KafkaProcess implements AutoCloseable {
    private static final String SETTINGS_FILE = "server.properties";
    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@%2$s
            log.dirs=data
            offsets.topic.replication.factor=1
            broker.session.timeout.ms=120000
            """;

    private final Path folder = Files.createTempDirectory("frazil-broker-");
    private final String address = freeAddress();
    private final List<String> javaOptions;
    private final Process process;

    /** Starts a broker with some more {@code settings}, a line each. */
    public KafkaProcess(List<String> javaOptions, String settings) throws IOException {
        this.javaOptions = javaOptions;
        Files.writeString(folder.resolve(SETTINGS_FILE), SETTINGS.formatted(address, freeAddress()) + settings);
        Process format = start("kafka.tools.StorageTool", "format", "--cluster-id=" + Uuid.randomUuid(), "-c");
        if (format.onExit().join().exitValue() != 0) {
            throw new IOException("the broker's folder could not be formatted");
        }
        process = start("kafka.Kafka");
    }

    public String address() {
        return address;
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        new LocalDisk().delete(folder);
    }

    private Process start(String... main) throws IOException {
        List<String> arguments = Stream.of(javaOptions, List.of(main), List.of(SETTINGS_FILE))
                .flatMap(List::stream)
                .toList();
        return Peers.start(Peers.java("broker", folder, arguments).redirectOutput(ProcessBuilder.Redirect.DISCARD));
    }

    private static String freeAddress() {
        return "127.0.0.1:" + FreePorts.next();
    }
}
