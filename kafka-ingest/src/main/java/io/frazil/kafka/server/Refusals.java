package io.frazil.kafka.server;

import io.frazil.core.error.SqlException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.ApiError;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns failures into Kafka's error codes. */
final class Refusals {
    private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);

    private Refusals() {}

    static ApiError of(Throwable thrown) {
        Throwable failure =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (failure instanceof RejectedExecutionException) {
            return new ApiError(Errors.NOT_LEADER_OR_FOLLOWER, "the server is stopping");
        }
        Errors error = failure instanceof SqlException known ? codeOf(known) : Errors.forException(failure);
        if (error == Errors.UNKNOWN_SERVER_ERROR) {
            LOG.error("A Kafka request failed", failure);
        } else if (error == Errors.KAFKA_STORAGE_ERROR) {
            LOG.warn("A Kafka request was refused: {}", failure.getMessage());
        }
        return new ApiError(error, failure.getMessage());
    }

    private static Errors codeOf(SqlException failure) {
        return switch (failure.state()) {
            case INVALID_NAME -> Errors.INVALID_TOPIC_EXCEPTION;
            case DUPLICATE_OBJECT -> Errors.TOPIC_ALREADY_EXISTS;
            case UNDEFINED_OBJECT -> Errors.UNKNOWN_TOPIC_OR_PARTITION;
            case INVALID_PARAMETER_VALUE -> Errors.INVALID_PARTITIONS;
            case PROGRAM_LIMIT_EXCEEDED, DEPENDENT_OBJECTS_STILL_EXIST -> Errors.POLICY_VIOLATION;
            case IO_ERROR, DATA_CORRUPTED -> Errors.KAFKA_STORAGE_ERROR;
            case ADMIN_SHUTDOWN -> Errors.NOT_LEADER_OR_FOLLOWER;
            default -> Errors.UNKNOWN_SERVER_ERROR;
        };
    }
}
