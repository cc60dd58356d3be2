package io.frazil.kafka.sink;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.client.Brokers;
import io.frazil.kafka.client.RemoteTopic;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A topic on an outside broker. A round is one transaction, which also commits the count of the sink's messages as the
 * metadata of an offset in a consumer group of the sink's own. A new producer first ends any transaction of an earlier
 * one, so the count that it then reads is final.
 */
final class OutsideDestination implements Destination {
    private static final int ROUND_BYTES = 8 << 20;
    private static final int BATCH_BYTES = 128 << 10;
    private static final int DEFAULT_MAX_MESSAGE_BYTES = 1_000_000;
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** Brokers keep a group's offsets for seven days by default. */
    private static final Duration COUNT_IS_KEPT = Duration.ofDays(6);

    private static final long NO_COUNT = -1;

    private final TopicSinkDefinition definition;
    private final RemoteTopic topic;
    private final Clock clock;
    private final String transactionalId;
    private final TopicPartition countPlace;
    private @Nullable KafkaProducer<byte[], byte[]> producer;
    private long revision;
    private long count = NO_COUNT;

    OutsideDestination(TopicSinkDefinition definition, Brokers brokers, Clock clock) {
        this.definition = definition;
        this.clock = clock;
        topic = new RemoteTopic(brokers, definition.target().topic());
        transactionalId = "frazil-sink-" + definition.id();
        countPlace = new TopicPartition(topic.name(), 0);
    }

    @Override
    public int probe() {
        // It fails sooner and more clearly than a producer, if the broker is not there.
        topic.ask(admin -> admin.describeCluster().clusterId());
        prepare();
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
        try {
            ConfigEntry limit = topic.ask(admin ->
                            admin.describeConfigs(List.of(resource)).values().get(resource))
                    .get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG);
            return limit == null ? DEFAULT_MAX_MESSAGE_BYTES : Integer.parseInt(limit.value());
        } catch (SqlException e) {
            if (e.state() == SqlState.INSUFFICIENT_PRIVILEGE) {
                return DEFAULT_MAX_MESSAGE_BYTES;
            }
            throw e;
        }
    }

    @Override
    public int prepare() {
        connected();
        return ROUND_BYTES;
    }

    @Override
    public Round plan(long first, int messages) {
        return new Round(first, messages, clock.millis(), null);
    }

    @Override
    public void send(Round round, List<SimpleRecord> messages) {
        connected();
        if (!hasArrived(round)) {
            commit(messages, round.end());
        }
    }

    long delivered() {
        connected();
        return count;
    }

    /** Sends messages, and sets the count of all, in one transaction. */
    void commit(List<SimpleRecord> messages, long total) {
        KafkaProducer<byte[], byte[]> current = connected();
        try {
            current.beginTransaction();
            for (SimpleRecord message : messages) {
                // A record that fails makes the commit fail.
                var unused = current.send(new ProducerRecord<>(
                        topic.name(), Utils.toNullableArray(message.key()), Utils.toNullableArray(message.value())));
            }
            current.sendOffsetsToTransaction(
                    Map.of(countPlace, new OffsetAndMetadata(0, Long.toString(total))), group());
            current.commitTransaction();
            count = total;
        } catch (KafkaException | IllegalStateException e) {
            abandon(current, e);
            throw explain(e);
        }
    }

    @Override
    public void close() {
        disconnect();
        topic.close();
    }

    private boolean hasArrived(Round round) {
        if (count > round.first() && count != round.end()) {
            throw Sender.stoppage(topic + " holds " + count + " messages of this sink, which knows of sending "
                    + round.first() + ", so the data folder is older than the topic");
        }
        if (count == NO_COUNT && clock.millis() - round.millis() > COUNT_IS_KEPT.toMillis()) {
            throw Sender.stoppage("the broker no longer knows whether " + topic + " got messages " + round.first()
                    + " to " + (round.end() - 1) + " of this sink");
        }
        return count == round.end();
    }

    private KafkaProducer<byte[], byte[]> connected() {
        long current = topic.brokers().options().revision();
        if (producer != null && revision == current) {
            return producer;
        }
        disconnect();
        revision = current;
        try {
            KafkaProducer<byte[], byte[]> made = newProducer();
            producer = made;
            made.initTransactions();
            made.partitionsFor(topic.name());
            count = readCount();
            return made;
        } catch (RuntimeException e) {
            disconnect();
            throw e instanceof KafkaException ? explain(e) : e;
        }
    }

    private KafkaProducer<byte[], byte[]> newProducer() {
        int mostBatchBytes = definition.mostMessageBytes() + Messages.FRAMING_BYTES;
        Map<String, Object> settings = topic.brokers().settings();
        settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
        settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, definition.target().compression());
        settings.put(ProducerConfig.BATCH_SIZE_CONFIG, Math.min(BATCH_BYTES, mostBatchBytes));
        settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Math.max(ROUND_BYTES, mostBatchBytes));
        settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE.toMillis());
        settings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, (int) PATIENCE.toMillis());
        KafkaProducer<byte[], byte[]> made =
                new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        RemoteTopic.hideFromJmx("kafka.producer", settings);
        return made;
    }

    private long readCount() {
        ListConsumerGroupOffsetsOptions settled = new ListConsumerGroupOffsetsOptions().requireStable(true);
        OffsetAndMetadata found = topic.ask(admin ->
                        admin.listConsumerGroupOffsets(transactionalId, settled).partitionsToOffsetAndMetadata())
                .get(countPlace);
        topic.disconnect();
        return found == null || !found.metadata().matches("[0-9]{1,18}") ? NO_COUNT : Long.parseLong(found.metadata());
    }

    @SuppressWarnings("removal") // Kafka offers no other way to name a group that has no consumer.
    private ConsumerGroupMetadata group() {
        return new ConsumerGroupMetadata(transactionalId);
    }

    /** An open transaction holds up the topic's consumers, so it is ended now if the broker is there to do that. */
    private void abandon(KafkaProducer<byte[], byte[]> failed, RuntimeException cause) {
        try {
            if (!RemoteTopic.isCausedBy(cause, TimeoutException.class)) {
                failed.abortTransaction();
            }
        } catch (KafkaException | IllegalStateException e) {
            cause.addSuppressed(e);
        } finally {
            disconnect();
        }
    }

    private void disconnect() {
        if (producer != null) {
            boolean interrupted = Thread.interrupted();
            KafkaProducer<byte[], byte[]> old = producer;
            producer = null;
            old.close(Duration.ZERO);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private SqlException explain(RuntimeException failure) {
        if (RemoteTopic.isCausedBy(failure, RecordTooLargeException.class)) {
            return new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a message is too large for " + topic + "; the sink goes on once max.message.bytes is at least "
                            + (definition.mostMessageBytes() + Messages.FRAMING_BYTES) + " there");
        }
        SqlException explained = topic.explain(failure);
        if (RemoteTopic.isCausedBy(failure, InvalidRecordException.class)) {
            return new SqlException(SqlState.INVALID_PARAMETER_VALUE, explained.getMessage());
        }
        if (RemoteTopic.isCausedBy(failure, TimeoutException.class)
                && !RemoteTopic.isCausedBy(failure, UnknownTopicOrPartitionException.class)) {
            return new SqlException(
                            SqlState.UNABLE_TO_CONNECT,
                            "could not reach " + topic + " with a transaction within " + PATIENCE.toSeconds()
                                    + " seconds")
                    .withHint(
                            "With fewer than three brokers, Kafka has transactions only if"
                                    + " transaction.state.log.replication.factor and transaction.state.log.min.isr are lowered.");
        }
        return explained;
    }
}
