package io.frazil.kafka.server;

import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.Topic;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidRequiredAcksException;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.message.ProduceResponseData.TopicProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.ProduceRequest;

/**
 * Appends batches, and answers once they are durable, whether one replica or all were asked for. A producer that wants
 * no answer learns of a refusal by losing its connection.
 */
final class ProduceHandler implements Handler<ProduceRequest> {
    private record Target(String topic, Uuid topicId, int partition) {}

    @Override
    public CompletableFuture<ProduceResponseData> handle(ProduceRequest request, Call call) {
        ProduceResponseData response = new ProduceResponseData();
        List<CompletableFuture<?>> appends = new ArrayList<>();
        Set<Target> named = new HashSet<>();
        for (TopicProduceData topic : request.data().topicData()) {
            TopicProduceResponse topicResponse =
                    new TopicProduceResponse().setName(topic.name()).setTopicId(topic.topicId());
            response.responses().add(topicResponse);
            for (PartitionProduceData partition : topic.partitionData()) {
                PartitionProduceResponse result = new PartitionProduceResponse().setIndex(partition.index());
                topicResponse.partitionResponses().add(result);
                appends.add((named.add(new Target(topic.name(), topic.topicId(), partition.index()))
                                ? append(request.acks(), topic, partition, result, call)
                                : repeated())
                        .exceptionally(failure -> refuse(result, Refusals.of(failure), request.acks())));
            }
        }
        return CompletableFuture.allOf(appends.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> response);
    }

    private static CompletableFuture<PartitionProduceResponse> append(
            short acks,
            TopicProduceData topic,
            PartitionProduceData partition,
            PartitionProduceResponse result,
            Call call) {
        try {
            if (acks < -1 || acks > 1) {
                throw new InvalidRequiredAcksException("acks must be 0, 1 or all");
            }
            ByteBuffer batch =
                    partition.records() instanceof MemoryRecords sent ? sent.buffer() : ByteBuffer.allocate(0);
            Topic found = call.topic(Use.WRITE, topic.name(), topic.topicId());
            return found.produce(partition.index(), batch)
                    .thenApply(offset ->
                            result.setBaseOffset(offset).setLogStartOffset(found.startOffset(partition.index())));
        } catch (ApiException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Otherwise one small request could have a partition decompress terabytes. */
    private static CompletableFuture<PartitionProduceResponse> repeated() {
        return CompletableFuture.failedFuture(
                Errors.INVALID_REQUEST.exception("a request can have one batch for each partition"));
    }

    private static PartitionProduceResponse refuse(PartitionProduceResponse result, ApiError refusal, short acks) {
        if (acks == 0) {
            throw refusal.exception();
        }
        return result.setBaseOffset(-1).setErrorCode(refusal.error().code()).setErrorMessage(refusal.message());
    }
}
