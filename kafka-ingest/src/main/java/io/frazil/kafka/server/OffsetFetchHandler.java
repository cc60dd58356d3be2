package io.frazil.kafka.server;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestTopic;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponsePartition;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseTopic;

/** Says that a group has committed nothing, as none can, so that its consumer starts by {@code auto.offset.reset}. */
final class OffsetFetchHandler implements Handler<OffsetFetchRequestData> {
    @Override
    public CompletableFuture<OffsetFetchResponseData> handle(OffsetFetchRequestData request, Call call) {
        List<OffsetFetchRequestTopic> topics = Objects.requireNonNullElse(request.topics(), List.of());
        return CompletableFuture.completedFuture(new OffsetFetchResponseData()
                .setTopics(topics.stream().map(OffsetFetchHandler::uncommitted).toList()));
    }

    private static OffsetFetchResponseTopic uncommitted(OffsetFetchRequestTopic topic) {
        return new OffsetFetchResponseTopic()
                .setName(topic.name())
                .setPartitions(topic.partitionIndexes().stream()
                        .map(partition -> new OffsetFetchResponsePartition()
                                .setPartitionIndex(partition)
                                .setCommittedOffset(-1))
                        .toList());
    }
}
