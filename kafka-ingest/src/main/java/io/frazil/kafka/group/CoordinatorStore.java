package io.frazil.kafka.group;

import io.frazil.core.error.SqlException;
import io.frazil.kafka.group.GroupLog.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.CoordinatorNotAvailableException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.coordinator.common.runtime.CoordinatorLoader;
import org.apache.kafka.coordinator.common.runtime.CoordinatorPlayback;
import org.apache.kafka.coordinator.common.runtime.CoordinatorRecord;
import org.apache.kafka.coordinator.common.runtime.PartitionWriter;
import org.apache.kafka.coordinator.group.GroupCoordinatorRecordSerde;
import org.apache.kafka.coordinator.group.generated.OffsetCommitValue;
import org.apache.kafka.server.common.ApiMessageAndVersion;
import org.apache.kafka.storage.internals.log.LogConfig;
import org.apache.kafka.storage.internals.log.VerificationGuard;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the partition that the coordinator would write. The coordinator gathers what arrives during one fsync
 * into the next batch. Its offsets only order records in memory, so they are counted afresh at each load.
 */
final class CoordinatorStore implements PartitionWriter, CoordinatorLoader<CoordinatorRecord> {
    /** A classic group is one record, with the assignments of all its members. */
    private static final int MAX_BATCH_BYTES = 16 << 20;

    private final LogConfig config = new LogConfig(Map.of(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, MAX_BATCH_BYTES));
    private final GroupCoordinatorRecordSerde serde = new GroupCoordinatorRecordSerde();
    private final GroupLog log;
    private final Predicate<Uuid> topicExists;
    private @Nullable Listener listener;
    private long endOffset;

    CoordinatorStore(GroupLog log, Predicate<Uuid> topicExists) {
        this.log = log;
        this.topicExists = topicExists;
    }

    @Override
    public synchronized CompletableFuture<LoadSummary> load(
            TopicPartition shard, CoordinatorPlayback<CoordinatorRecord> coordinator) {
        try {
            log.removeIf(this::isOffsetOfDroppedTopic);
            endOffset = 0;
            for (Change change : log.contents()) {
                coordinator.replay(
                        endOffset++, RecordBatch.NO_PRODUCER_ID, RecordBatch.NO_PRODUCER_EPOCH, parse(change));
            }
            if (endOffset > 0) {
                coordinator.updateLastWrittenOffset(endOffset);
                coordinator.updateLastCommittedOffset(endOffset);
            }
            return CompletableFuture.completedFuture(new LoadSummary(0, 0, 0, endOffset, 0));
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public synchronized long append(
            TopicPartition shard, VerificationGuard guard, MemoryRecords records, short transactionVersion) {
        List<Change> changes = new ArrayList<>();
        records.records().forEach(record -> changes.add(new Change(record.key(), record.value())));
        try {
            log.write(changes);
        } catch (SqlException e) {
            throw new CoordinatorNotAvailableException(e.getMessage(), e);
        }
        endOffset += changes.size();
        if (listener != null) {
            listener.onHighWatermarkUpdated(shard, endOffset);
        }
        return endOffset;
    }

    @Override
    public synchronized void registerListener(TopicPartition shard, Listener added) {
        listener = added;
    }

    @Override
    public synchronized void deregisterListener(TopicPartition shard, Listener removed) {
        listener = null;
    }

    @Override
    public LogConfig config(TopicPartition shard) {
        return config;
    }

    @Override
    public CompletableFuture<VerificationGuard> maybeStartTransactionVerification(
            TopicPartition shard, String transactionalId, long producerId, short producerEpoch, int apiVersion) {
        return CompletableFuture.failedFuture(new UnsupportedVersionException("transactions are not supported"));
    }

    @Override
    public CompletableFuture<Void> deleteRecords(TopicPartition shard, long offset) {
        return CompletableFuture.failedFuture(new UnsupportedVersionException("the log of groups trims itself"));
    }

    @Override
    public synchronized void close() {
        log.close();
    }

    /** A topic may have been dropped while no coordinator was running to hear of it. */
    private boolean isOffsetOfDroppedTopic(Change change) {
        ApiMessageAndVersion value = parse(change).value();
        return value != null
                && value.message() instanceof OffsetCommitValue offset
                && !topicExists.test(offset.topicId());
    }

    private CoordinatorRecord parse(Change change) {
        return serde.deserialize(
                change.key().duplicate(),
                change.value() == null ? null : change.value().duplicate());
    }
}
