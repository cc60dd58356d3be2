package io.frazil.kafka.server;

import io.frazil.kafka.server.Permissions.Use;
import org.apache.kafka.common.errors.InvalidReplicaAssignmentException;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsTopic;
import org.apache.kafka.common.message.CreatePartitionsResponseData;
import org.apache.kafka.common.message.CreatePartitionsResponseData.CreatePartitionsTopicResult;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.CreatePartitionsRequest;

/** Adds partitions to topics. */
final class CreatePartitionsHandler implements Handler.Blocking<CreatePartitionsRequest> {
    @Override
    public CreatePartitionsResponseData respond(CreatePartitionsRequest request, Call call) {
        return new CreatePartitionsResponseData()
                .setResults(request.data().topics().stream()
                        .map(topic -> grow(topic, request.data().validateOnly(), call))
                        .toList());
    }

    private static CreatePartitionsTopicResult grow(CreatePartitionsTopic wanted, boolean validateOnly, Call call) {
        CreatePartitionsTopicResult result = new CreatePartitionsTopicResult().setName(wanted.name());
        try {
            call.check(Use.MANAGE, wanted.name());
            if (wanted.assignments() != null && !wanted.assignments().isEmpty()) {
                throw new InvalidReplicaAssignmentException("Frazil is one broker, so replicas cannot be assigned");
            }
            call.topics().checkGrow(wanted.name(), wanted.count());
            if (!validateOnly) {
                call.topics().grow(wanted.name(), wanted.count());
            }
            return result;
        } catch (RuntimeException e) {
            ApiError refusal = Refusals.of(e);
            return result.setErrorCode(refusal.error().code()).setErrorMessage(refusal.message());
        }
    }
}
