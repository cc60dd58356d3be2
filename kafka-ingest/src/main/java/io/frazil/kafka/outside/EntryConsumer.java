package io.frazil.kafka.outside;

import io.frazil.core.error.SqlException;
import io.frazil.kafka.client.Brokers;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.record.BatchRecords;
import io.frazil.kafka.source.Offsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;

/**
 * Reads partitions of an outside topic from their leaders, as entries that account for every offset. It serves one
 * thread, and must be closed after any failure.
 */
final class EntryConsumer implements AutoCloseable {
    private static final Duration POLL_TIME = Duration.ofSeconds(1);

    /** How often the broker is asked about the topic, which is how its absence and new partitions are noticed. */
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

    /** How soon to ask again when a leader is gone or has refused. */
    private static final Duration RECHECK_INTERVAL = Duration.ofMillis(100);

    private static final int PARTITION_BYTES = 4 << 20;
    private static final int RESPONSE_BYTES = 8 << 20;
    private static final short LAST_VERSION_BY_TOPIC_NAME = 12;

    private final OutsideTopic topic;
    private final String topicId;
    private final Fetcher fetcher;
    private final BatchRecords decompressed = new BatchRecords();
    /** A broker fills its response in this order, so a partition goes to the back when it has had its turn. */
    private final Map<Integer, Position> positions = new LinkedHashMap<>();

    /** By partition, the end of the committed records in its leader's last answer. */
    private final Map<Integer, Long> ends = new HashMap<>();

    /** By partition, for how many nanoseconds its leader's answer has been waited for. */
    private final Map<Integer, Long> silences = new TreeMap<>();

    private TopicDescription description;
    private long lastCheck = System.nanoTime();
    private boolean leadersInDoubt;

    EntryConsumer(OutsideTopic topic, String topicId) {
        this.topic = topic;
        this.topicId = topicId;
        description = topic.checkIdentity(topicId);
        try {
            fetcher = new Fetcher(topic.remote().brokers());
        } catch (KafkaException e) {
            throw topic.remote().explain(e);
        }
    }

    /** The number of partitions that the topic had a moment ago. */
    int partitionCount() {
        return description.partitions().size();
    }

    /** Starts reading one more partition. */
    void add(int partition, Position start) {
        positions.put(partition, start);
        silences.put(partition, 0L);
    }

    /** Where the partitions ended when their leaders last answered. */
    Offsets ends() {
        return Offsets.of(partitionCount(), partition -> ends.getOrDefault(partition, 0L));
    }

    /** Names a partition whose leader has not answered for long. The others are still read. */
    Optional<String> trouble() {
        return silences.entrySet().stream()
                .filter(silence -> silence.getValue() > Brokers.TIMEOUT.toNanos())
                .findFirst()
                .map(silence -> topic + ": partition " + silence.getKey()
                        + leaderOf(silence.getKey())
                                .map(leader ->
                                        " gets no answer from its leader at " + leader.host() + ":" + leader.port())
                                .orElse(" has no leader"));
    }

    /** Waits a moment for entries, and gives each with its partition to {@code sink}. They last until the next call. */
    void poll(BiConsumer<Integer, Entry> sink) {
        long started = System.nanoTime();
        try {
            List<Fetcher.Answer> answers = List.of();
            while (answers.isEmpty()
                    && System.nanoTime() - started < POLL_TIME.toNanos()
                    && !Thread.currentThread().isInterrupted()) {
                if (System.nanoTime() - lastCheck > (leadersInDoubt ? RECHECK_INTERVAL : CHECK_INTERVAL).toNanos()) {
                    checkTopic();
                }
                if (!leadersInDoubt) {
                    askLeaders();
                }
                answers = fetcher.poll(leadersInDoubt ? RECHECK_INTERVAL : POLL_TIME);
            }
            long waited = System.nanoTime() - started;
            silences.replaceAll((partition, silence) -> silence + waited);
            answers.forEach(answer -> take(answer, sink));
        } catch (KafkaException e) {
            throw topic.remote().explain(e);
        }
    }

    @Override
    public void close() {
        fetcher.close();
    }

    private void checkTopic() {
        description = topic.checkIdentity(topicId);
        lastCheck = System.nanoTime();
        leadersInDoubt = false;
    }

    private Optional<Node> leaderOf(int partition) {
        return Optional.ofNullable(
                        partition < partitionCount()
                                ? description.partitions().get(partition).leader()
                                : null)
                .filter(leader -> !leader.isEmpty());
    }

    private void askLeaders() {
        Uuid id = Objects.requireNonNullElse(description.topicId(), Uuid.ZERO_UUID);
        Map<Node, Map<TopicPartition, FetchRequest.PartitionData>> wanted = new HashMap<>();
        positions.forEach((partition, position) -> leaderOf(partition)
                .ifPresent(leader -> wanted.computeIfAbsent(leader, any -> new LinkedHashMap<>())
                        .put(
                                topic.partition(partition),
                                new FetchRequest.PartitionData(
                                        id,
                                        position.offset(),
                                        FetchRequest.INVALID_LOG_START_OFFSET,
                                        PARTITION_BYTES,
                                        Optional.empty(),
                                        fetcher.checksLeaderEpochs(leader)
                                                ? position.knownEpoch()
                                                : Optional.empty()))));
        short version = id.equals(Uuid.ZERO_UUID) ? LAST_VERSION_BY_TOPIC_NAME : ApiKeys.FETCH.latestVersion(false);
        wanted.forEach((leader, partitions) -> {
            leadersInDoubt |= fetcher.isDisconnected(leader);
            if (fetcher.isReady(leader)) {
                fetcher.send(
                        leader,
                        FetchRequest.Builder.forConsumer(version, (int) POLL_TIME.toMillis(), 1, partitions)
                                .isolationLevel(IsolationLevel.READ_COMMITTED)
                                .setMaxBytes(RESPONSE_BYTES),
                        partitions);
            }
        });
    }

    private void take(Fetcher.Answer answer, BiConsumer<Integer, Entry> sink) {
        check(answer.response().error());
        for (FetchResponseData.FetchableTopicResponse each :
                answer.response().data().responses()) {
            for (FetchResponseData.PartitionData fetched : each.partitions()) {
                int partition = fetched.partitionIndex();
                FetchRequest.PartitionData asked = answer.asked().get(topic.partition(partition));
                Position position = positions.get(partition);
                // After a change of leader, two brokers may have been asked for the same offset.
                if (asked != null && position != null && position.offset() == asked.fetchOffset) {
                    forEachEntry(fetched, asked.fetchOffset, entry -> {
                        sink.accept(partition, entry);
                        positions.remove(partition);
                        positions.put(partition, Position.after(entry));
                    });
                }
            }
        }
    }

    private void forEachEntry(FetchResponseData.PartitionData fetched, long from, Consumer<Entry> sink) {
        int partition = fetched.partitionIndex();
        Errors error = Errors.forCode(fetched.errorCode());
        if (error == Errors.OFFSET_OUT_OF_RANGE) {
            outOfRange(partition, from).forEach(sink);
            return;
        }
        check(error);
        if (error != Errors.NONE) {
            return;
        }
        if (FetchResponse.isDivergingEpoch(fetched)) {
            throw cutBack(partition, Math.min(from - 1, fetched.divergingEpoch().endOffset()), from);
        }
        silences.put(partition, 0L);
        ends.put(partition, Math.max(0, fetched.lastStableOffset()));
        Entries.forEach(fetched, from, decompressed, sink);
    }

    private void check(Errors error) {
        if (error.exception() instanceof RetriableException) {
            leadersInDoubt = true;
        } else {
            error.maybeThrow();
        }
    }

    /** Retention has overtaken the reader, or the log is shorter than it was, or the broker no longer leads it. */
    private List<Entry> outOfRange(int partition, long from) {
        checkTopic();
        long start = topic.offset(partition, OffsetSpec.earliest());
        if (start > from) {
            return List.of(Entry.withoutRecords(Entry.Kind.LOST, from, start));
        }
        long end = topic.offset(partition, OffsetSpec.latest());
        if (end < from) {
            throw cutBack(partition, end, from);
        }
        leadersInDoubt = true;
        return List.of();
    }

    private SqlException cutBack(int partition, long end, long read) {
        return topic.stopped("was cut back: partition " + partition + " has lost offsets " + end + " to " + (read - 1)
                + ", which the source has passed");
    }
}
