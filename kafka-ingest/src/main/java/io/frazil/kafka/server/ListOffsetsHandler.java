package io.frazil.kafka.server;

import io.frazil.kafka.partition.PartitionLog.TimedOffset;
import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.Topic;
import java.util.Optional;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsTopicResponse;
import org.apache.kafka.common.requests.ListOffsetsRequest;

/** Finds a partition's first offset, its end, or its first record at or after a time. */
final class ListOffsetsHandler implements Handler.Blocking<ListOffsetsRequest> {
    @Override
    public ListOffsetsResponseData respond(ListOffsetsRequest request, Call call) {
        return new ListOffsetsResponseData()
                .setTopics(request.topics().stream()
                        .map(topic -> answer(topic, call))
                        .toList());
    }

    private static ListOffsetsTopicResponse answer(ListOffsetsTopic topic, Call call) {
        return new ListOffsetsTopicResponse()
                .setName(topic.name())
                .setPartitions(topic.partitions().stream()
                        .map(wanted -> answer(topic.name(), wanted, call))
                        .toList());
    }

    private static ListOffsetsPartitionResponse answer(String topic, ListOffsetsPartition wanted, Call call) {
        ListOffsetsPartitionResponse result =
                new ListOffsetsPartitionResponse().setPartitionIndex(wanted.partitionIndex());
        try {
            find(call.topic(Use.DESCRIBE, topic), wanted.partitionIndex(), wanted.timestamp())
                    .ifPresent(found -> result.setOffset(found.offset()).setTimestamp(found.timestamp()));
            return result;
        } catch (RuntimeException e) {
            return result.setErrorCode(Refusals.of(e).error().code());
        }
    }

    private static Optional<TimedOffset> find(Topic topic, int partition, long timestamp) {
        if (timestamp == ListOffsetsRequest.EARLIEST_TIMESTAMP) {
            return Optional.of(new TimedOffset(topic.startOffset(partition), -1));
        }
        if (timestamp == ListOffsetsRequest.LATEST_TIMESTAMP) {
            return Optional.of(new TimedOffset(topic.partition(partition).endOffset(), -1));
        }
        return timestamp == ListOffsetsRequest.MAX_TIMESTAMP
                ? topic.findNewest(partition)
                : topic.findByTime(partition, timestamp);
    }
}
