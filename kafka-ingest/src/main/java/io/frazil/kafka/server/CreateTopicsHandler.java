package io.frazil.kafka.server;

import io.frazil.kafka.server.Permissions.Use;
import io.frazil.kafka.topic.TopicSettings;
import java.util.List;
import org.apache.kafka.common.errors.InvalidReplicaAssignmentException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopicConfig;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.CreateTopicsResponseData.CreatableTopicConfigs;
import org.apache.kafka.common.message.CreateTopicsResponseData.CreatableTopicResult;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.CreateTopicsRequest;

/** Makes topics. A setting that would not be honoured is refused. */
final class CreateTopicsHandler implements Handler.Blocking<CreateTopicsRequest> {
    private static final int DEFAULT = -1;

    @Override
    public CreateTopicsResponseData respond(CreateTopicsRequest request, Call call) {
        CreateTopicsResponseData response = new CreateTopicsResponseData();
        for (CreatableTopic topic : request.data().topics()) {
            response.topics().add(create(topic, request.data().validateOnly(), call));
        }
        return response;
    }

    private static CreatableTopicResult create(CreatableTopic wanted, boolean validateOnly, Call call) {
        CreatableTopicResult result = new CreatableTopicResult().setName(wanted.name());
        int partitions = wanted.numPartitions() == DEFAULT ? 1 : wanted.numPartitions();
        try {
            call.check(Use.MANAGE, wanted.name());
            call.topics().checkCreate(wanted.name(), partitions);
            checkReplicas(wanted);
            TopicSettings settings = TopicSettings.DEFAULT;
            for (CreatableTopicConfig config : wanted.configs()) {
                settings = ConfigChanges.set(settings, config.name(), config.value());
            }
            if (!validateOnly) {
                result.setTopicId(
                        call.create(wanted.name(), partitions, settings).id());
            }
            return result.setNumPartitions(partitions)
                    .setReplicationFactor((short) 1)
                    .setConfigs(describe(settings))
                    .setErrorMessage(null);
        } catch (RuntimeException e) {
            ApiError refusal = Refusals.of(e);
            return result.setErrorCode(refusal.error().code()).setErrorMessage(refusal.message());
        }
    }

    private static void checkReplicas(CreatableTopic wanted) {
        if (wanted.replicationFactor() != DEFAULT && wanted.replicationFactor() != 1) {
            throw new InvalidReplicationFactorException("Frazil is one broker, so the replication factor must be 1");
        }
        if (!wanted.assignments().isEmpty()) {
            throw new InvalidReplicaAssignmentException("Frazil is one broker, so replicas cannot be assigned");
        }
    }

    private static List<CreatableTopicConfigs> describe(TopicSettings settings) {
        return DescribeConfigsHandler.describe(settings)
                .map(entry -> new CreatableTopicConfigs()
                        .setName(entry.name())
                        .setValue(entry.value())
                        .setConfigSource(entry.configSource()))
                .toList();
    }
}
