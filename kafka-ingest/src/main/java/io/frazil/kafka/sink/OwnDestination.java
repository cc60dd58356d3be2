package io.frazil.kafka.sink;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;

/**
 * One of Frazil's own topics. Each round is a new epoch of an idempotent producer, with one batch for each partition
 * at sequence number 0. A partition remembers its producers over a crash, and does not store that batch twice.
 */
final class OwnDestination implements Destination {
    private static final int ROUND_BYTES = 1 << 20;

    private final Topics topics;
    private final String name;
    private final Clock clock;
    private long producerId;
    private short producerEpoch = Short.MAX_VALUE;

    OwnDestination(Topics topics, String name, Clock clock) {
        this.topics = topics;
        this.name = name;
        this.clock = clock;
    }

    @Override
    public int probe() {
        return topics.getOrCreate(name).settings().mostBatchBytes();
    }

    @Override
    public int prepare() {
        return Math.min(ROUND_BYTES, topic().settings().mostBatchBytes());
    }

    @Override
    public Round plan(long first, int count) {
        if (producerEpoch == Short.MAX_VALUE) {
            producerId = topics.newProducerId();
            producerEpoch = 0;
        }
        return new Round(
                first,
                count,
                clock.millis(),
                new Round.Producer(producerId, producerEpoch++, topic().partitionCount()));
    }

    @Override
    public void send(Round round, List<SimpleRecord> messages) {
        Topic topic = topic();
        Round.Producer producer = requireNonNull(round.producer());
        List<CompletableFuture<Long>> written = new ArrayList<>();
        partition(messages, producer, round.millis()).forEach((partition, records) -> {
            MemoryRecords batch = MemoryRecords.withIdempotentRecords(
                    Compression.NONE, producer.id(), producer.epoch(), 0, records.toArray(SimpleRecord[]::new));
            written.add(topic.produce(partition, batch.buffer()));
        });
        try {
            CompletableFuture.allOf(written.toArray(CompletableFuture<?>[]::new))
                    .get();
        } catch (ExecutionException e) {
            throw new SqlException(
                    SqlState.IO_ERROR,
                    "could not write to topic \"" + name + "\": "
                            + requireNonNullElse(e.getCause(), e).getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "the sink is closing");
        }
    }

    @Override
    public void close() {}

    /** As Kafka's producer does it: by the hash of the key, or else all to one partition that changes every time. */
    private static Map<Integer, List<SimpleRecord>> partition(
            List<SimpleRecord> messages, Round.Producer producer, long millis) {
        Map<Integer, List<SimpleRecord>> byPartition = new HashMap<>();
        for (SimpleRecord message : messages) {
            ByteBuffer key = message.key();
            int partition = key == null
                    ? producer.epoch() % producer.partitions()
                    : BuiltInPartitioner.partitionForKey(Utils.toArray(key), producer.partitions());
            byPartition
                    .computeIfAbsent(partition, any -> new ArrayList<>())
                    .add(new SimpleRecord(millis, key, message.value(), Record.EMPTY_HEADERS));
        }
        return byPartition;
    }

    private Topic topic() {
        return topics.find(name)
                .orElseThrow(
                        () -> new SqlException(SqlState.UNDEFINED_OBJECT, "topic \"" + name + "\" has been removed"));
    }
}
