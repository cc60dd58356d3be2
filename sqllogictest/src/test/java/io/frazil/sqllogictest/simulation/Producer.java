package io.frazil.sqllogictest.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.kafka.topic.Topic;
import io.frazil.sqllogictest.simulation.Model.Event;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** An idempotent producer to one partition, with one batch in flight. */
final class Producer {
    static final String TOPIC = "events";

    private final Machine machine;
    private final long id;
    private final int partition;
    private List<Event> lastBatch = List.of();
    private CompletableFuture<Long> answer = CompletableFuture.completedFuture(null);
    private volatile long acknowledged;

    Producer(Machine machine, int partition) {
        this.machine = machine;
        this.partition = partition;
        id = machine.topics().newProducerId();
    }

    /** Sends a batch without waiting. The one before it has been acknowledged. */
    void send(List<Event> batch) {
        lastBatch = batch;
        SimpleRecord[] records = batch.stream().map(Producer::recordOf).toArray(SimpleRecord[]::new);
        long first = batch.get(0).offset();
        SimulatedDisk disk = machine.disk();
        MemoryRecords encoded =
                MemoryRecords.withIdempotentRecords(Compression.NONE, id, (short) 0, (int) first, records);
        answer = topic().produce(partition, encoded.buffer()).thenApply(offset -> {
            if (disk.isCut()) {
                throw new Unanswered("produce", null);
            }
            acknowledged = first + batch.size();
            return offset;
        });
    }

    /** Sends the last batch again, as a producer does that has missed its answer. */
    void retry() {
        if (!lastBatch.isEmpty()) {
            answer.exceptionally(failure -> null).join();
            send(lastBatch);
            await();
        }
    }

    void await() {
        Long offset;
        try {
            offset = answer.join();
        } catch (CompletionException e) {
            throw new Unanswered("produce", e.getCause());
        }
        if (offset != null) {
            assertThat(offset)
                    .as("the offset of a batch")
                    .isEqualTo(lastBatch.get(0).offset());
        }
    }

    void checkNothingIsLost() {
        long promised = acknowledged;
        assertThat(topic().partition(partition).endOffset())
                .as("the end of partition %s, against what was acknowledged", partition)
                .isGreaterThanOrEqualTo(promised);
    }

    private Topic topic() {
        return machine.topics().get(TOPIC);
    }

    private static SimpleRecord recordOf(Event event) {
        long millis = MINUTES.toMillis(event.minute());
        String json = "{\"account\": " + event.account() + ", \"amount\": " + event.amount() + ", \"minute\": "
                + event.minute() + ", \"at\": \"" + Instant.ofEpochMilli(millis) + (event.isMalformed() ? "" : "\"}");
        return new SimpleRecord(millis, json.getBytes(UTF_8));
    }
}
