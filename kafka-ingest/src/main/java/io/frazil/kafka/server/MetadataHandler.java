package io.frazil.kafka.server;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.Topic;
import io.frazil.kafka.topic.TopicSettings;
import io.frazil.kafka.topic.Topics;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.MetadataRequestData.MetadataRequestTopic;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseBroker;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponsePartition;
import org.apache.kafka.common.message.MetadataResponseData.MetadataResponseTopic;
import org.apache.kafka.common.requests.MetadataRequest;

/** Describes the broker and topics, and makes a missing topic if the client allows it. */
final class MetadataHandler implements Handler.Blocking<MetadataRequest> {
    @Override
    public MetadataResponseData respond(MetadataRequest request, Call call) {
        MetadataResponseData response = new MetadataResponseData()
                .setClusterId(call.topics().clusterId().toString())
                .setControllerId(Broker.ID);
        response.brokers()
                .add(new MetadataResponseBroker()
                        .setNodeId(Broker.ID)
                        .setHost(call.broker().host())
                        .setPort(call.broker().port()));
        if (request.isAllTopics()) {
            call.visibleTopics().forEach(topic -> response.topics().add(describe(topic)));
        } else {
            request.data().topics().stream()
                    .map(wanted -> wanted.topicId().equals(Uuid.ZERO_UUID) ? wanted : wanted.setName(null))
                    .distinct()
                    .forEach(wanted -> response.topics().add(describe(wanted, request.allowAutoTopicCreation(), call)));
        }
        return response;
    }

    private static MetadataResponseTopic describe(MetadataRequestTopic wanted, boolean mayCreate, Call call) {
        String name = Objects.requireNonNullElse(wanted.name(), "");
        try {
            if (wanted.topicId().equals(Uuid.ZERO_UUID)
                    && call.topics().find(name).isEmpty()) {
                Topics.checkName(name);
                if (mayCreate && call.allows(Use.MANAGE, name)) {
                    createUnlessPresent(name, call);
                }
            }
            return describe(call.topic(Use.DESCRIBE, name, wanted.topicId()));
        } catch (RuntimeException e) {
            return new MetadataResponseTopic()
                    .setName(name)
                    .setTopicId(wanted.topicId())
                    .setErrorCode(Refusals.of(e).error().code());
        }
    }

    private static void createUnlessPresent(String name, Call call) {
        try {
            call.create(name, 1, TopicSettings.DEFAULT);
        } catch (SqlException e) {
            if (e.state() != SqlState.DUPLICATE_OBJECT) {
                throw e;
            }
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
