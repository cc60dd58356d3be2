package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topics;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidRequiredAcksException;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.message.ProduceResponseData.TopicProduceResponse;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.ApiError;

/**
 * Appends batches, and answers once they are durable, whether one replica or all were asked for. A producer that wants
 * no answer learns of a refusal by losing its connection.
 */
record ProduceHandler(Topics topics) implements Handler<ProduceRequestData> {
    @Override
    public CompletableFuture<ProduceResponseData> handle(ProduceRequestData request, Call call) {
        ProduceResponseData response = new ProduceResponseData();
        List<CompletableFuture<?>> appends = new ArrayList<>();
        for (TopicProduceData topic : request.topicData()) {
            TopicProduceResponse topicResponse =
                    new TopicProduceResponse().setName(topic.name()).setTopicId(topic.topicId());
            response.responses().add(topicResponse);
            for (PartitionProduceData partition : topic.partitionData()) {
                PartitionProduceResponse result = new PartitionProduceResponse().setIndex(partition.index());
                topicResponse.partitionResponses().add(result);
                appends.add(append(request.acks(), topic, partition)
                        .thenApply(offset -> result.setBaseOffset(offset).setLogStartOffset(0))
                        .exceptionally(failure -> refuse(result, Refusals.of(failure), request.acks())));
            }
        }
        return CompletableFuture.allOf(appends.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> response);
    }

    private CompletableFuture<Long> append(short acks, TopicProduceData topic, PartitionProduceData partition) {
        try {
            if (acks < -1 || acks > 1) {
                throw new InvalidRequiredAcksException("acks must be 0, 1 or all");
            }
            ByteBuffer batch =
                    partition.records() instanceof MemoryRecords sent ? sent.buffer() : ByteBuffer.allocate(0);
            return Refusals.existing(topics, topic.name(), topic.topicId()).produce(partition.index(), batch);
        } catch (ApiException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private static PartitionProduceResponse refuse(PartitionProduceResponse result, ApiError refusal, short acks) {
        if (acks == 0) {
            throw refusal.exception();
        }
        return result.setBaseOffset(-1).setErrorCode(refusal.error().code()).setErrorMessage(refusal.message());
    }
}
