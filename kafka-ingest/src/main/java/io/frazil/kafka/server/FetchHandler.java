package io.frazil.kafka.server;

import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.partition.Entry;
import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicCursor;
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
import org.apache.kafka.common.requests.FetchRequest;

/** Returns durable batches as they were sent, waiting for them if need be. No fetch session is ever granted. */
record FetchHandler(Executor workers) implements Handler<FetchRequest> {
    private static final int MAX_RESPONSE_BYTES = 8 << 20;
    private static final long MAX_WAIT_MILLISECONDS = 30_000;

    @Override
    public CompletableFuture<FetchResponseData> handle(FetchRequest fetch, Call call) {
        FetchRequestData request = fetch.data();
        if (request.sessionEpoch() > 0) {
            return CompletableFuture.completedFuture(
                    new FetchResponseData().setErrorCode(Errors.FETCH_SESSION_ID_NOT_FOUND.code()));
        }
        return CompletableFuture.completedFuture(request)
                .thenComposeAsync(wanted -> whenAnswerable(wanted, call), workers)
                .thenApplyAsync(done -> read(request, call), workers);
    }

    private static CompletableFuture<Void> whenAnswerable(FetchRequestData request, Call call) {
        if (isAnswerable(request, call)) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> answerable = new CompletableFuture<>();
        Runnable watcher = () -> {
            if (isAnswerable(request, call)) {
                answerable.complete(null);
            }
        };
        List<Topic> watched =
                request.topics().stream().map(topic -> topicOf(topic, call)).toList();
        watched.forEach(topic -> topic.watch(watcher));
        watcher.run();
        return answerable
                .completeOnTimeout(null, Math.min(request.maxWaitMs(), MAX_WAIT_MILLISECONDS), TimeUnit.MILLISECONDS)
                .thenRun(() -> watched.forEach(topic -> topic.unwatch(watcher)));
    }

    /** Whether there is about as much to return as the client wants, or an error. */
    private static boolean isAnswerable(FetchRequestData request, Call call) {
        long available = 0;
        try {
            for (FetchTopic topic : request.topics()) {
                Topic found = topicOf(topic, call);
                for (FetchPartition wanted : topic.partitions()) {
                    checkInRange(found, wanted);
                    available += found.partition(wanted.partition()).bytesFrom(wanted.fetchOffset());
                }
            }
        } catch (RuntimeException reportedByRead) {
            return true;
        }
        return available >= request.minBytes();
    }

    private static FetchResponseData read(FetchRequestData request, Call call) {
        FetchResponseData response = new FetchResponseData();
        int limit = Math.min(request.maxBytes(), MAX_RESPONSE_BYTES);
        int used = 0;
        try (TopicCursor entries = new TopicCursor()) {
            for (FetchTopic topic : request.topics()) {
                FetchableTopicResponse topicResponse =
                        new FetchableTopicResponse().setTopic(topic.topic()).setTopicId(topic.topicId());
                response.responses().add(topicResponse);
                for (FetchPartition wanted : topic.partitions()) {
                    int room = Math.min(wanted.partitionMaxBytes(), limit - used);
                    PartitionData result = read(topic, wanted, entries, room, used == 0, call);
                    used += result.records().sizeInBytes();
                    topicResponse.partitions().add(result);
                }
            }
        }
        return response;
    }

    /** The first batch of a response is returned whatever its size, or a consumer could never pass it. */
    private static PartitionData read(
            FetchTopic topic, FetchPartition wanted, TopicCursor entries, int room, boolean isFirst, Call call) {
        PartitionData result =
                new PartitionData().setPartitionIndex(wanted.partition()).setRecords(MemoryRecords.EMPTY);
        try {
            Topic found = topicOf(topic, call);
            checkInRange(found, wanted);
            long end = found.partition(wanted.partition()).endOffset();
            Bytes batches = new Bytes();
            entries.seek(found, wanted.partition(), wanted.fetchOffset(), end);
            // Retention may have passed the offset before the cursor held it.
            checkInRange(found, wanted);
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                ByteBuffer batch = entry.batch();
                if (batches.length() + batch.limit() > room && !(isFirst && batches.isEmpty())) {
                    break;
                }
                batches.append(batch.array(), batch.arrayOffset(), batch.limit());
            }
            return result.setHighWatermark(end)
                    .setLastStableOffset(end)
                    .setLogStartOffset(found.startOffset(wanted.partition()))
                    .setRecords(MemoryRecords.readableRecords(ByteBuffer.wrap(batches.array(), 0, batches.length())));
        } catch (RuntimeException e) {
            return result.setHighWatermark(-1)
                    .setErrorCode(Refusals.of(e).error().code());
        }
    }

    private static Topic topicOf(FetchTopic topic, Call call) {
        return call.topic(Use.READ, topic.topic(), topic.topicId());
    }

    private static void checkInRange(Topic topic, FetchPartition wanted) {
        PartitionLog partition = topic.partition(wanted.partition());
        if (wanted.fetchOffset() < topic.startOffset(wanted.partition())
                || wanted.fetchOffset() > partition.endOffset()) {
            throw Errors.OFFSET_OUT_OF_RANGE.exception();
        }
    }
}
