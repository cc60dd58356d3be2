package io.frazil.benchmarks.nexmark;

import io.frazil.log.LocalDisk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Apache Kafka, as one node on loopback in a temporary folder. */
public final class Broker implements AutoCloseable {
    private static final String SETTINGS_FILE = "server.properties";
    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@%2$s
            log.dirs=data
            log.cleaner.enable=false
            log.flush.interval.ms=1000
            log.flush.scheduler.interval.ms=1000
            offsets.topic.replication.factor=1
            broker.session.timeout.ms=120000
            """;

    /** One for each core, which is also Flink's parallelism. */
    private final int partitions = Runtime.getRuntime().availableProcessors();

    private final Path folder = Files.createTempDirectory("frazil-broker-");
    private final String address = freeAddress();
    private final Process process;

    public Broker() throws IOException {
        Files.writeString(folder.resolve(SETTINGS_FILE), SETTINGS.formatted(address, freeAddress()));
        Process format = start("kafka.tools.StorageTool", "format", "--cluster-id=" + Uuid.randomUuid(), "-c");
        if (format.onExit().join().exitValue() != 0) {
            throw new IOException("the broker's folder could not be formatted");
        }
        process = start("kafka.Kafka");
    }

    /** The broker only passes files on, so the quick compiler leaves the most processor time to its readers. */
    private Process start(String... main) throws IOException {
        List<String> arguments = Stream.of(
                        List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
                        List.of(main),
                        List.of(SETTINGS_FILE))
                .flatMap(List::stream)
                .toList();
        return Peers.start(Peers.java("broker", folder, arguments).redirectOutput(ProcessBuilder.Redirect.DISCARD));
    }

    private static String freeAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }

    /** Makes a topic of the first {@code events}. Each partition ends with a tick that closes every window. */
    public Topic load(String name, int events) throws ExecutionException, InterruptedException {
        Map<String, Object> settings = Map.of(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, address);
        try (Admin admin = Admin.create(settings)) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                    .all()
                    .get();
        }
        try (KafkaProducer<byte[], byte[]> producer = newProducer()) {
            LocalDateTime afterLastWindow = Generator.timeOf(events).plusMinutes(1);
            List<Future<RecordMetadata>> ticks = IntStream.range(0, partitions)
                    .parallel()
                    .mapToObj(partition -> {
                        for (int number = partition; number < events; number += partitions) {
                            Future<RecordMetadata> unused =
                                    producer.send(record(name, partition, EventJson.of(number)));
                        }
                        return producer.send(record(name, partition, EventJson.tick(afterLastWindow)));
                    })
                    .toList();
            long stored = 0;
            for (Future<RecordMetadata> tick : ticks) {
                stored += tick.get().offset();
            }
            if (stored != events) {
                throw new IllegalStateException("the broker stored " + stored + " of " + events + " events");
            }
        }
        return new Topic(address, name, partitions, events);
    }

    private KafkaProducer<byte[], byte[]> newProducer() {
        return new KafkaProducer<>(
                Map.of(
                        ProducerConfig.BOOTSTRAP_SERVERS_CONFIG,
                        address,
                        ProducerConfig.BATCH_SIZE_CONFIG,
                        256 << 10,
                        ProducerConfig.LINGER_MS_CONFIG,
                        100),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    private static ProducerRecord<byte[], byte[]> record(String topic, int partition, EventJson event) {
        return new ProducerRecord<>(topic, partition, null, event.toBytes());
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        new LocalDisk().delete(folder);
    }
}
