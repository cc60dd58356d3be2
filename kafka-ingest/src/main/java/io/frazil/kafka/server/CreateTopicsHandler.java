package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topics;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidReplicaAssignmentException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopicConfig;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.CreateTopicsResponseData.CreatableTopicResult;
import org.apache.kafka.common.requests.ApiError;

/** Makes topics. A setting that would not be honoured is refused. */
record CreateTopicsHandler(Topics topics, Executor workers) implements Handler<CreateTopicsRequestData> {
    private static final int DEFAULT = -1;

    /** How every topic behaves, in Kafka's terms. */
    private static final Map<String, String> SETTINGS = Map.of(
            "cleanup.policy", "delete",
            "retention.ms", "-1",
            "retention.bytes", "-1",
            "compression.type", "producer",
            "message.timestamp.type", "CreateTime",
            "min.insync.replicas", "1");

    @Override
    public CompletableFuture<CreateTopicsResponseData> handle(CreateTopicsRequestData request, Call call) {
        return CompletableFuture.supplyAsync(
                () -> {
                    CreateTopicsResponseData response = new CreateTopicsResponseData();
                    request.topics().forEach(topic -> response.topics().add(create(topic, request.validateOnly())));
                    return response;
                },
                workers);
    }

    private CreatableTopicResult create(CreatableTopic wanted, boolean validateOnly) {
        CreatableTopicResult result = new CreatableTopicResult().setName(wanted.name());
        int partitions = wanted.numPartitions() == DEFAULT ? 1 : wanted.numPartitions();
        try {
            check(wanted);
            topics.checkCreate(wanted.name(), partitions);
            if (!validateOnly) {
                result.setTopicId(topics.create(wanted.name(), partitions).id());
            }
            return result.setNumPartitions(partitions)
                    .setReplicationFactor((short) 1)
                    .setErrorMessage(null);
        } catch (RuntimeException e) {
            ApiError refusal = Refusals.of(e);
            return result.setErrorCode(refusal.error().code()).setErrorMessage(refusal.message());
        }
    }

    private static void check(CreatableTopic wanted) {
        if (wanted.replicationFactor() != DEFAULT && wanted.replicationFactor() != 1) {
            throw new InvalidReplicationFactorException("Frazil is one broker, so the replication factor must be 1");
        }
        if (!wanted.assignments().isEmpty()) {
            throw new InvalidReplicaAssignmentException("Frazil is one broker, so replicas cannot be assigned");
        }
        for (CreatableTopicConfig setting : wanted.configs()) {
            if (setting.value() != null && !setting.value().equals(SETTINGS.get(setting.name()))) {
                throw new InvalidConfigurationException(
                        "Frazil does not support the topic setting " + setting.name() + "=" + setting.value());
            }
        }
    }
}
