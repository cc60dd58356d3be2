package io.frazil.kafka.outside;

import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.source.Offsets;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads partitions of an outside topic as entries that account for every offset. It serves one thread, and must be
 * closed after any failure.
 */
final class EntryConsumer implements AutoCloseable {
    private static final Duration POLL_TIME = Duration.ofSeconds(1);

    /** How often the broker is asked about the topic, which is how its absence and new partitions are noticed. */
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

    private final OutsideTopic topic;
    private final String topicId;
    private final AtomicBoolean metadataChanged = new AtomicBoolean();
    private final Consumer<ByteBuffer, ByteBuffer> consumer;
    private final Map<TopicPartition, Long> positions = new HashMap<>();
    private int partitionCount;
    private long lastCheck;

    EntryConsumer(OutsideTopic topic, String topicId) {
        this.topic = topic;
        this.topicId = topicId;
        checkTopic();
        try {
            consumer = Clients.consumer(topic.servers(), () -> metadataChanged.set(true));
        } catch (KafkaException e) {
            throw topic.explain(e);
        }
    }

    /** The number of partitions that the topic had a moment ago. */
    int partitionCount() {
        return partitionCount;
    }

    /** Starts reading some more partitions, each at its offset. */
    void add(Map<Integer, Long> starts) {
        starts.forEach((partition, offset) -> positions.put(topic.partition(partition), offset));
        consumer.assign(List.copyOf(positions.keySet()));
        starts.forEach((partition, offset) -> consumer.seek(topic.partition(partition), offset));
    }

    /** Waits a moment for entries, and gives each with its partition to {@code sink}. */
    void poll(BiConsumer<Integer, Entry> sink) {
        try {
            ConsumerRecords<ByteBuffer, ByteBuffer> records = consumer.poll(POLL_TIME);
            // A consumer follows a topic that is made again under its name, but only after new metadata.
            if (metadataChanged.getAndSet(false) || System.nanoTime() - lastCheck > CHECK_INTERVAL.toNanos()) {
                checkTopic();
            }
            positions.replaceAll((partition, from) -> {
                long to = consumer.position(partition);
                Entries.of(records.records(partition), from, to).forEach(entry -> sink.accept(partition.partition(), entry));
                return to;
            });
        } catch (OffsetOutOfRangeException e) {
            skipRemoved(e.offsetOutOfRangePartitions(), sink);
        } catch (KafkaException e) {
            throw topic.explain(e);
        }
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void checkTopic() {
        partitionCount = topic.checkIdentity(topicId);
        lastCheck = System.nanoTime();
    }

    private void skipRemoved(Map<TopicPartition, Long> outOfRange, BiConsumer<Integer, Entry> sink) {
        checkTopic();
        Offsets starts = topic.offsets(partitionCount, OffsetSpec.earliest());
        for (TopicPartition partition : outOfRange.keySet()) {
            long from = positions.getOrDefault(partition, 0L);
            long start = starts.offset(partition.partition());
            if (start <= from) {
                throw topic.stopped("was cut back: partition " + partition.partition() + " no longer reaches offset " + from);
            }
            sink.accept(partition.partition(), Entry.withoutRecords(Entry.Kind.LOST, from, start));
            positions.put(partition, start);
            consumer.seek(partition, start);
        }
    }
}
