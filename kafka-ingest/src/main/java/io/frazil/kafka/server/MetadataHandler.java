package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.Topics;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;

/** Describes the broker and topics, and makes a missing topic if the client allows it. */
record MetadataHandler(Topics topics, Executor workers) implements Handler<MetadataRequestData> {
    @Override
    public CompletableFuture<MetadataResponseData> handle(MetadataRequestData request, Call call) {
        return CompletableFuture.supplyAsync(() -> respond(request, call), workers);
    }

    private MetadataResponseData respond(MetadataRequestData request, Call call) {
        MetadataResponseData response = new MetadataResponseData()
                .setClusterId(topics.clusterId().toString())
                .setControllerId(Broker.ID);
        response.brokers()
                .add(new MetadataResponseBroker()
                        .setNodeId(Broker.ID)
                        .setHost(call.broker().host())
                        .setPort(call.broker().port()));
        if (request.topics() == null || (call.version() == 0 && request.topics().isEmpty())) {
            topics.list().forEach(topic -> response.topics().add(describe(topic)));
        } else {
            request.topics().stream()
                    .distinct()
                    .forEach(wanted -> response.topics().add(describe(wanted, request.allowAutoTopicCreation())));
        }
        return response;
    }

    private MetadataResponseTopic describe(MetadataRequestTopic wanted, boolean mayCreate) {
        String name = Objects.requireNonNullElse(wanted.name(), "");
        try {
            if (wanted.topicId().equals(Uuid.ZERO_UUID) && topics.find(name).isEmpty()) {
                Topics.checkName(name);
                if (mayCreate) {
                    return describe(topics.getOrCreate(name));
                }
            }
            return describe(Refusals.existing(topics, name, wanted.topicId()));
        } catch (RuntimeException e) {
            return new MetadataResponseTopic()
                    .setName(name)
                    .setTopicId(wanted.topicId())
                    .setErrorCode(Refusals.of(e).error().code());
        }
    }

    /** Leader epochs are left unknown: the leader never changes, and clients then have no positions to validate. */
    private static MetadataResponseTopic describe(Topic topic) {
        MetadataResponseTopic described =
                new MetadataResponseTopic().setName(topic.name()).setTopicId(topic.id());
        for (int partition = 0; partition < topic.partitionCount(); partition++) {
            described
                    .partitions()
                    .add(new MetadataResponsePartition()
                            .setPartitionIndex(partition)
                            .setLeaderId(Broker.ID)
                            .setReplicaNodes(List.of(Broker.ID))
                            .setIsrNodes(List.of(Broker.ID)));
        }
        return described;
    }
}
