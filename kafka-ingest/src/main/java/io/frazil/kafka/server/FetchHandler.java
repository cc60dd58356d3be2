package io.frazil.kafka.server;

import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.EntryCursor;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchRequestData.FetchPartition;
import org.apache.kafka.common.message.FetchRequestData.FetchTopic;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.FetchableTopicResponse;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** Returns durable batches as they were sent, waiting for them if need be. No fetch session is ever granted. */
record FetchHandler(Topics topics, Executor workers) implements Handler<FetchRequestData> {
    private static final int MAX_RESPONSE_BYTES = 8 << 20;
    private static final long MAX_WAIT_MILLISECONDS = 30_000;

    @Override
    public CompletableFuture<FetchResponseData> handle(FetchRequestData request, Call call) {
        if (request.sessionEpoch() > 0) {
            return CompletableFuture.completedFuture(
                    new FetchResponseData().setErrorCode(Errors.FETCH_SESSION_ID_NOT_FOUND.code()));
        }
        return CompletableFuture.completedFuture(request)
                .thenComposeAsync(this::whenAnswerable, workers)
                .thenApplyAsync(done -> read(request), workers);
    }

    private CompletableFuture<Void> whenAnswerable(FetchRequestData request) {
        if (isAnswerable(request)) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> answerable = new CompletableFuture<>();
        Runnable watcher = () -> {
            if (isAnswerable(request)) {
                answerable.complete(null);
            }
        };
        List<Topic> watched = request.topics().stream().map(this::topicOf).toList();
        watched.forEach(topic -> topic.watch(watcher));
        watcher.run();
        return answerable
                .completeOnTimeout(null, Math.min(request.maxWaitMs(), MAX_WAIT_MILLISECONDS), TimeUnit.MILLISECONDS)
                .thenRun(() -> watched.forEach(topic -> topic.unwatch(watcher)));
    }

    /** Whether there is about as much to return as the client wants, or an error. */
    private boolean isAnswerable(FetchRequestData request) {
        long available = 0;
        try {
            for (FetchTopic topic : request.topics()) {
                for (FetchPartition wanted : topic.partitions()) {
                    available += partitionOf(topic, wanted).bytesFrom(wanted.fetchOffset());
                }
            }
        } catch (RuntimeException reportedByRead) {
            return true;
        }
        return available >= request.minBytes();
    }

    private FetchResponseData read(FetchRequestData request) {
        FetchResponseData response = new FetchResponseData();
        int limit = Math.min(request.maxBytes(), MAX_RESPONSE_BYTES);
        int used = 0;
        try (EntryCursor entries = new EntryCursor()) {
            for (FetchTopic topic : request.topics()) {
                FetchableTopicResponse topicResponse =
                        new FetchableTopicResponse().setTopic(topic.topic()).setTopicId(topic.topicId());
                response.responses().add(topicResponse);
                for (FetchPartition wanted : topic.partitions()) {
                    int room = Math.min(wanted.partitionMaxBytes(), limit - used);
                    PartitionData result = read(topic, wanted, entries, room, used == 0);
                    used += result.records().sizeInBytes();
                    topicResponse.partitions().add(result);
                }
            }
        }
        return response;
    }

    /** The first batch of a response is returned whatever its size, or a consumer could never pass it. */
    private PartitionData read(
            FetchTopic topic, FetchPartition wanted, EntryCursor entries, int room, boolean isFirst) {
        PartitionData result =
                new PartitionData().setPartitionIndex(wanted.partition()).setRecords(MemoryRecords.EMPTY);
        try {
            PartitionLog partition = partitionOf(topic, wanted);
            long end = partition.endOffset();
            Bytes batches = new Bytes();
            entries.seek(partition, wanted.fetchOffset(), end);
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                ByteBuffer batch = entry.batch();
                if (batches.length() + batch.limit() > room && !(isFirst && batches.isEmpty())) {
                    break;
                }
                batches.append(batch.array(), batch.arrayOffset(), batch.limit());
            }
            return result.setHighWatermark(end)
                    .setLastStableOffset(end)
                    .setLogStartOffset(partition.startOffset())
                    .setRecords(MemoryRecords.readableRecords(ByteBuffer.wrap(batches.array(), 0, batches.length())));
        } catch (RuntimeException e) {
            return result.setHighWatermark(-1)
                    .setErrorCode(Refusals.of(e).error().code());
        }
    }

    private Topic topicOf(FetchTopic topic) {
        return Refusals.existing(topics, topic.topic(), topic.topicId());
    }

    private PartitionLog partitionOf(FetchTopic topic, FetchPartition wanted) {
        PartitionLog partition = topicOf(topic).partition(wanted.partition());
        if (wanted.fetchOffset() < partition.startOffset() || wanted.fetchOffset() > partition.endOffset()) {
            throw Errors.OFFSET_OUT_OF_RANGE.exception();
        }
        return partition;
    }
}
