package io.frazil.benchmarks.nexmark;

import io.frazil.benchmarks.KafkaProcess;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Apache Kafka, with the topics of events that the contestants read. */
public final class Broker implements AutoCloseable {
    /** The broker only passes files on, so the quick compiler leaves the most processor time to its readers. */
    private static final List<String> JAVA = List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final String SETTINGS = """
            log.cleaner.enable=false
            log.flush.interval.ms=1000
            log.flush.scheduler.interval.ms=1000
            """;

    /** One for each core, which is also Flink's parallelism. */
    private final int partitions = Runtime.getRuntime().availableProcessors();

    private final KafkaProcess process;
    private final String address;

    public Broker() throws IOException {
        process = new KafkaProcess(JAVA, SETTINGS);
        address = process.address();
    }

    /** Makes a topic of the first {@code events}. Each partition ends with a tick that closes every window. */
    public Topic load(String name, int events) throws ExecutionException, InterruptedException {
        return load(name, events, number -> number);
    }

    /** Makes a topic in which the events whose numbers have the same {@code key} are in one partition, in order. */
    public Topic load(String name, int events, IntToLongFunction key) throws ExecutionException, InterruptedException {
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
                        for (int number = 0; number < events; number++) {
                            if (key.applyAsLong(number) % partitions == partition) {
                                Future<RecordMetadata> unused =
                                        producer.send(record(name, partition, EventJson.of(number)));
                            }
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
        process.close();
    }
}
