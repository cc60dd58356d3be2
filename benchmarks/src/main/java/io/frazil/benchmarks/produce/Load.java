package io.frazil.benchmarks.produce;

import io.frazil.benchmarks.Latencies;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Writes to one topic of one broker, with {@code acks=all} and idempotence, which are the producer's defaults. */
final class Load {
    static final int RECORD_BYTES = 1000;

    private static final String TOPIC = "produced";
    private static final int PARTITIONS = 4;

    private final String bootstrapServers;
    private final byte[] value = new byte[RECORD_BYTES];
    private final AtomicLong acknowledged = new AtomicLong();
    private long sent;

    Load(String bootstrapServers) throws ExecutionException, InterruptedException {
        this.bootstrapServers = bootstrapServers;
        new Random(1).nextBytes(value);
        try (Admin admin = newAdmin()) {
            admin.createTopics(List.of(new NewTopic(TOPIC, PARTITIONS, (short) 1)))
                    .all()
                    .get();
        }
    }

    /** Records a second, from a producer that sends as fast as it can. */
    double flatOut(Duration time) {
        try (KafkaProducer<byte[], byte[]> producer = newProducer(Map.of())) {
            long before = sent;
            long start = System.nanoTime();
            while (System.nanoTime() - start < time.toNanos()) {
                send(producer, () -> {});
            }
            producer.flush();
            return (sent - before) * 1e9 / (System.nanoTime() - start);
        }
    }

    /** The delays from when each record is due until it is acknowledged, from a producer that does not linger. */
    Latencies paced(int perSecond, Duration time) {
        long[] delays = new long[(int) (perSecond * time.toMillis() / 1000)];
        try (KafkaProducer<byte[], byte[]> producer = newProducer(Map.of("linger.ms", 0))) {
            long start = System.nanoTime();
            for (int number = 0; number < delays.length; number++) {
                int index = number;
                long due = start + number * 1_000_000_000L / perSecond;
                while (System.nanoTime() < due) {
                    LockSupport.parkNanos(due - System.nanoTime());
                }
                send(producer, () -> delays[index] = System.nanoTime() - due);
            }
        }
        return Latencies.of(delays);
    }

    /** Throws unless every record was acknowledged, and is in the topic once. */
    void check() throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, PARTITIONS)
                .boxed()
                .collect(Collectors.toMap(number -> new TopicPartition(TOPIC, number), number -> OffsetSpec.latest()));
        try (Admin admin = newAdmin()) {
            long stored = admin.listOffsets(ends).all().get().values().stream()
                    .mapToLong(ListOffsetsResultInfo::offset)
                    .sum();
            if (stored != sent || acknowledged.get() != sent) {
                throw new IllegalStateException(
                        "of " + sent + " records, " + acknowledged + " were acknowledged and " + stored + " stored");
            }
        }
    }

    private void send(KafkaProducer<byte[], byte[]> producer, Runnable onAcknowledged) {
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(TOPIC, (int) (sent++ % PARTITIONS), null, value);
        Future<?> unused = producer.send(record, (stored, failure) -> {
            if (failure == null) {
                acknowledged.incrementAndGet();
                onAcknowledged.run();
            }
        });
    }

    /** A producer that is connected, so that no measurement includes that. */
    private KafkaProducer<byte[], byte[]> newProducer(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", bootstrapServers);
        KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
        send(producer, () -> {});
        producer.flush();
        return producer;
    }

    private Admin newAdmin() {
        return Admin.create(Map.of("bootstrap.servers", bootstrapServers));
    }
}
