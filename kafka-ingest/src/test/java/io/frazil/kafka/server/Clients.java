package io.frazil.kafka.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.kafka.Polling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Kafka's Java clients of one broker, which wait less than by default and are closed together. */
final class Clients implements AutoCloseable {
    private final List<Runnable> closers = new ArrayList<>();
    private final String bootstrapServers;
    private final Admin admin;

    Clients(String bootstrapServers) {
        this.bootstrapServers = bootstrapServers;
        admin = Admin.create(settings());
        closers.add(admin::close);
    }

    Admin admin() {
        return admin;
    }

    /** Returns once the broker lists the topic. */
    void createTopic(String name, int partitions, String... settings) {
        get(admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(pairs(settings))))
                .all());
        Polling.until(() -> get(admin.listTopics().names()).contains(name));
    }

    KafkaProducer<byte[], byte[]> producer(String... settings) {
        KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(settings(settings), new ByteArraySerializer(), new ByteArraySerializer());
        closers.add(producer::close);
        return producer;
    }

    void produce(TopicPartition partition, int records) {
        produceAt(
                partition,
                LongStream.generate(System::currentTimeMillis).limit(records).toArray());
    }

    void produceAt(TopicPartition partition, long... timestamps) {
        KafkaProducer<byte[], byte[]> producer = producer("linger.ms", "0");
        for (long timestamp : timestamps) {
            get(producer.send(
                    new ProducerRecord<>(partition.topic(), partition.partition(), timestamp, null, new byte[1])));
        }
    }

    KafkaConsumer<byte[], byte[]> consumer(String... settings) {
        Map<String, Object> all = new HashMap<>(Map.of(
                "auto.offset.reset", "earliest",
                "enable.auto.commit", "false",
                "fetch.max.wait.ms", "20",
                "metadata.max.age.ms", "200"));
        all.putAll(settings(settings));
        if ("classic".equals(all.get("group.protocol"))) {
            all.put("heartbeat.interval.ms", "50");
        }
        KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        closers.add(consumer::close);
        return consumer;
    }

    /** A consumer that subscribes to a topic, in the group of the same name. */
    KafkaConsumer<byte[], byte[]> member(String name, String protocol, String... settings) {
        List<String> all = new ArrayList<>(List.of("group.id", name, "group.protocol", protocol));
        all.addAll(List.of(settings));
        KafkaConsumer<byte[], byte[]> consumer = consumer(all.toArray(String[]::new));
        consumer.subscribe(List.of(name));
        return consumer;
    }

    /** Lets a member take part in its group, and gives the number of its partitions. */
    static int assigned(KafkaConsumer<byte[], byte[]> member) {
        assertThat(member.poll(Duration.ofMillis(10))).isEmpty();
        return member.assignment().size();
    }

    static List<ConsumerRecord<byte[], byte[]>> read(KafkaConsumer<byte[], byte[]> consumer, int count) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        Polling.until(() -> {
            consumer.poll(Duration.ofMillis(50)).forEach(records::add);
            return records.size() >= count;
        });
        assertThat(records).hasSize(count);
        return records;
    }

    static <T> T get(Future<T> result) {
        try {
            return result.get();
        } catch (ExecutionException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }

    private Map<String, Object> settings(String... keysAndValues) {
        Map<String, Object> settings =
                new HashMap<>(Map.of("bootstrap.servers", bootstrapServers, "retry.backoff.ms", "20"));
        settings.putAll(pairs(keysAndValues));
        return settings;
    }

    private static Map<String, String> pairs(String... keysAndValues) {
        Map<String, String> pairs = new HashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            pairs.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return pairs;
    }
}
