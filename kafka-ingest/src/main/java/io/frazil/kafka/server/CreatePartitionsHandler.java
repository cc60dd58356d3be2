package io.frazil.kafka.server;

import io.frazil.kafka.topic.Topics;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.errors.InvalidReplicaAssignmentException;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreatePartitionsRequestData.CreatePartitionsTopic;
import org.apache.kafka.common.message.CreatePartitionsResponseData;
import org.apache.kafka.common.message.CreatePartitionsResponseData.CreatePartitionsTopicResult;
import org.apache.kafka.common.requests.ApiError;

/** Adds partitions to topics. */
record CreatePartitionsHandler(Topics topics, Executor workers) implements Handler<CreatePartitionsRequestData> {
    @Override
    public CompletableFuture<CreatePartitionsResponseData> handle(CreatePartitionsRequestData request, Call call) {
        return CompletableFuture.supplyAsync(
                () -> new CreatePartitionsResponseData()
                        .setResults(request.topics().stream()
                                .map(topic -> grow(topic, request.validateOnly()))
                                .toList()),
                workers);
    }

    private CreatePartitionsTopicResult grow(CreatePartitionsTopic wanted, boolean validateOnly) {
        CreatePartitionsTopicResult result = new CreatePartitionsTopicResult().setName(wanted.name());
        try {
            if (wanted.assignments() != null && !wanted.assignments().isEmpty()) {
                throw new InvalidReplicaAssignmentException("Frazil is one broker, so replicas cannot be assigned");
            }
            topics.checkGrow(wanted.name(), wanted.count());
            if (!validateOnly) {
                topics.grow(wanted.name(), wanted.count());
            }
            return result;
        } catch (RuntimeException e) {
            ApiError refusal = Refusals.of(e);
            return result.setErrorCode(refusal.error().code()).setErrorMessage(refusal.message());
        }
    }
}
