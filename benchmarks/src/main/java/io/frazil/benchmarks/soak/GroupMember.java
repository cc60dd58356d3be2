package io.frazil.benchmarks.soak;

import io.frazil.benchmarks.ServerProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** A consumer in a group. It must find each event at exactly one offset, and its commits as it left them. */
final class GroupMember implements Client {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration CALL = Duration.ofSeconds(5);
    private static final Duration LAST_READ = Duration.ofMinutes(2);

    private final Events events;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final BitSet seen = new BitSet();
    private final Map<TopicPartition, OffsetAndMetadata> read = new HashMap<>();
    private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();

    GroupMember(ServerProcess server, Events events) {
        this.events = events;
        consumer = new KafkaConsumer<>(
                Map.of(
                        ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG,
                        server.bootstrap(),
                        ConsumerConfig.GROUP_ID_CONFIG,
                        "soak",
                        ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                        false,
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                        100_000,
                        ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                        "earliest"),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        consumer.subscribe(List.of(Events.TOPIC));
    }

    @Override
    public Duration step() {
        consumer.poll(POLL).forEach(this::take);
        try {
            checkCommitted();
            consumer.commitSync(read, CALL);
            committed = Map.copyOf(read);
            return Duration.ofMillis(500);
        } catch (RetriableException | CommitFailedException | RebalanceInProgressException serverDown) {
            return Duration.ZERO;
        }
    }

    private void take(ConsumerRecord<byte[], byte[]> record) {
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        long next = offset(read.get(partition));
        int id = Events.id(record.key());
        Client.require(record.offset() <= next, "%s skips from offset %d to %d", partition, next, record.offset());
        if (record.offset() == next) {
            Client.require(!seen.get(id), "event %d is in the topic twice", id);
            seen.set(id);
            read.put(partition, new OffsetAndMetadata(next + 1));
        }
    }

    private void checkCommitted() {
        Map<TopicPartition, OffsetAndMetadata> stored = consumer.committed(committed.keySet(), CALL);
        committed.forEach((partition, offset) -> Client.require(
                offset(stored.get(partition)) >= offset.offset(),
                "the group's offset in %s went back from %d to %d",
                partition,
                offset.offset(),
                offset(stored.get(partition))));
    }

    private static long offset(@Nullable OffsetAndMetadata place) {
        return place == null ? 0 : place.offset();
    }

    @Override
    public void finish() {
        Instant deadline = Instant.now().plus(LAST_READ);
        while (seen.cardinality() < events.sent() && Instant.now().isBefore(deadline)) {
            step();
        }
        Client.require(
                seen.cardinality() == events.sent(),
                "the group read %d of %d events",
                seen.cardinality(),
                events.sent());
    }

    @Override
    public void close() {
        consumer.close();
    }
}
