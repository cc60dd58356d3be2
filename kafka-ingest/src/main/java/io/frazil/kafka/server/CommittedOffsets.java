package io.frazil.kafka.server;

import io.frazil.kafka.group.Groups;
import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestTopic;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData.OffsetDeleteRequestTopic;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseGroup;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseTopics;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.OffsetCommitRequest;
import org.apache.kafka.common.requests.OffsetCommitResponse;
import org.apache.kafka.common.requests.OffsetDeleteRequest;
import org.apache.kafka.common.requests.OffsetDeleteResponse;
import org.apache.kafka.common.requests.OffsetFetchRequest;
import org.apache.kafka.common.requests.OffsetFetchResponse;
import org.apache.kafka.common.utils.internals.BufferSupplier;

/** The requests that commit, read and delete a group's offsets. The coordinator is given only partitions that exist. */
record CommittedOffsets(Groups groups) {
    CompletableFuture<? extends ApiMessage> commit(OffsetCommitRequest request, Call call) {
        OffsetCommitResponse.Builder response = OffsetCommitResponse.newBuilder(false);
        OffsetCommitRequestData valid = request.data().duplicate();
        for (OffsetCommitRequestTopic topic : valid.topics()) {
            // An offset is stored with its topic's id, so that a later topic of the same name does not inherit it.
            topic.setTopicId(call.topics().find(topic.name()).map(Topic::id).orElse(Uuid.ZERO_UUID));
            topic.partitions()
                    .removeIf(partition -> isRefused(
                            call,
                            topic.name(),
                            partition.partitionIndex(),
                            error -> response.addPartition(
                                    topic.topicId(), topic.name(), partition.partitionIndex(), error)));
        }
        valid.topics().removeIf(topic -> topic.partitions().isEmpty());
        if (valid.topics().isEmpty()) {
            return CompletableFuture.completedFuture(response.build().data());
        }
        return groups.coordinator()
                .thenCompose(it -> it.commitOffsets(call.context(), valid, BufferSupplier.NO_CACHING))
                .thenApply(committed -> response.merge(committed).build().data());
    }

    CompletableFuture<? extends ApiMessage> delete(OffsetDeleteRequest request, Call call) {
        OffsetDeleteResponse.Builder response = new OffsetDeleteResponse.Builder();
        OffsetDeleteRequestData valid = request.data().duplicate();
        for (OffsetDeleteRequestTopic topic : valid.topics()) {
            topic.partitions()
                    .removeIf(partition -> isRefused(
                            call,
                            topic.name(),
                            partition.partitionIndex(),
                            error -> response.addPartition(topic.name(), partition.partitionIndex(), error)));
        }
        return groups.coordinator()
                .thenCompose(it -> it.deleteOffsets(call.context(), valid, BufferSupplier.NO_CACHING))
                .thenApply(deleted -> response.merge(deleted).build().data());
    }

    CompletableFuture<? extends ApiMessage> fetch(OffsetFetchRequest request, Call call) {
        List<CompletableFuture<OffsetFetchResponseGroup>> fetches = request.groups().stream()
                .distinct()
                .map(group -> groups.coordinator()
                        .thenCompose(it -> it.fetchOffsets(call.context(), group, request.requireStable()))
                        .thenApply(offsets -> visible(offsets, group, call)))
                .toList();
        return CompletableFuture.allOf(fetches.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> new OffsetFetchResponse.Builder(
                                fetches.stream().map(CompletableFuture::join).toList())
                        .build(call.version())
                        .data());
    }

    /** A topic that the client may not know of is refused if it was asked for, and otherwise left out. */
    private static OffsetFetchResponseGroup visible(
            OffsetFetchResponseGroup offsets, OffsetFetchRequestGroup wanted, Call call) {
        List<OffsetFetchResponseTopics> topics = new ArrayList<>();
        for (OffsetFetchResponseTopics topic : offsets.topics()) {
            if (call.allows(Use.DESCRIBE, topic.name())) {
                topics.add(topic);
            } else if (!OffsetFetchRequest.requestAllOffsets(wanted)) {
                topic.partitions()
                        .forEach(partition -> partition
                                .setCommittedOffset(-1)
                                .setMetadata("")
                                .setErrorCode(Errors.TOPIC_AUTHORIZATION_FAILED.code()));
                topics.add(topic);
            }
        }
        return offsets.setTopics(topics);
    }

    private static boolean isRefused(Call call, String topic, int partition, Consumer<Errors> onRefusal) {
        try {
            call.topic(Use.READ, topic).partition(partition);
            return false;
        } catch (ApiException e) {
            onRefusal.accept(Errors.forException(e));
            return true;
        }
    }
}
