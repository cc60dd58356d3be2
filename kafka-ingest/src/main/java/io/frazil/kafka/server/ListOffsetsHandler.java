package io.frazil.kafka.server;

import io.frazil.kafka.partition.PartitionLog;
import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import io.frazil.kafka.topic.Topics;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsTopicResponse;
import org.apache.kafka.common.requests.ListOffsetsRequest;

/** Finds a partition's first offset, its end, or its first record at or after a time. */
record ListOffsetsHandler(Topics topics, Executor workers) implements Handler<ListOffsetsRequestData> {
    @Override
    public CompletableFuture<ListOffsetsResponseData> handle(ListOffsetsRequestData request, Call call) {
        return CompletableFuture.supplyAsync(
                () -> new ListOffsetsResponseData()
                        .setTopics(request.topics().stream().map(this::answer).toList()),
                workers);
    }

    private ListOffsetsTopicResponse answer(ListOffsetsTopic topic) {
        return new ListOffsetsTopicResponse()
                .setName(topic.name())
                .setPartitions(topic.partitions().stream()
                        .map(wanted -> answer(topic.name(), wanted))
                        .toList());
    }

    private ListOffsetsPartitionResponse answer(String topic, ListOffsetsPartition wanted) {
        ListOffsetsPartitionResponse result =
                new ListOffsetsPartitionResponse().setPartitionIndex(wanted.partitionIndex());
        try {
            PartitionLog partition =
                    Refusals.existing(topics, topic, Uuid.ZERO_UUID).partition(wanted.partitionIndex());
            find(partition, wanted.timestamp())
                    .ifPresent(found -> result.setOffset(found.offset()).setTimestamp(found.timestamp()));
            return result;
        } catch (RuntimeException e) {
            return result.setErrorCode(Refusals.of(e).error().code());
        }
    }

    private static Optional<TimedOffset> find(PartitionLog partition, long timestamp) {
        if (timestamp == ListOffsetsRequest.EARLIEST_TIMESTAMP) {
            return Optional.of(new TimedOffset(partition.startOffset(), -1));
        }
        if (timestamp == ListOffsetsRequest.LATEST_TIMESTAMP) {
            return Optional.of(new TimedOffset(partition.endOffset(), -1));
        }
        return partition.findByTime(
                timestamp == ListOffsetsRequest.MAX_TIMESTAMP ? partition.maxTimestamp() : timestamp);
    }
}
