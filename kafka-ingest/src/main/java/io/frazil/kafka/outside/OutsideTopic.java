package io.frazil.kafka.outside;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Asks an outside broker about one topic. Thread-safe. Each call is answered, or fails for users to read, in seconds. */
final class OutsideTopic implements AutoCloseable {
    private final String servers;
    private final String name;
    private @Nullable Admin admin;
    private boolean closed;

    OutsideTopic(SourceDefinition definition) {
        servers = Objects.requireNonNull(definition.bootstrapServers());
        name = definition.topic();
    }

    String servers() {
        return servers;
    }

    TopicPartition partition(int number) {
        return new TopicPartition(name, number);
    }

    SourceOrigin locate(long startTimestamp) {
        TopicDescription description = describe();
        int partitions = description.partitions().size();
        if (startTimestamp == SourceDefinition.EARLIEST) {
            return new SourceOrigin(identity(description), offsets(partitions, OffsetSpec.earliest()));
        }
        Offsets ends = offsets(partitions, OffsetSpec.latest());
        Offsets found = startTimestamp == SourceDefinition.LATEST
                ? ends
                : offsets(partitions, OffsetSpec.forTimestamp(startTimestamp));
        return new SourceOrigin(
                identity(description),
                Offsets.of(
                        partitions, number -> found.offset(number) < 0 ? ends.offset(number) : found.offset(number)));
    }

    /** The topic's partitions and their leaders, provided that it is still the one with this id. */
    TopicDescription checkIdentity(String topicId) {
        TopicDescription description = describe();
        if (!identity(description).equals(topicId)) {
            throw stopped("was deleted and created again (its id was " + topicId + " and is now "
                    + identity(description) + ")");
        }
        return description;
    }

    /** Offsets as a consumer of committed records sees them; -1 where there is none. */
    Offsets offsets(int partitions, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        for (int number = 0; number < partitions; number++) {
            wanted.put(partition(number), which);
        }
        ListOffsetsOptions committed = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
        Map<TopicPartition, ListOffsetsResultInfo> found =
                ask(client -> client.listOffsets(wanted, committed).all());
        return Offsets.of(
                partitions,
                number -> Objects.requireNonNull(found.get(partition(number))).offset());
    }

    /** The error for a topic that can no longer be followed. */
    SqlException stopped(String whatHappened) {
        return new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, this + " " + whatHappened)
                .withHint("Drop the source and create it again.");
    }

    /** Says in users' terms why a client failed. */
    SqlException explain(Throwable failure) {
        if (failure instanceof UnknownTopicOrPartitionException) {
            return new SqlException(SqlState.UNDEFINED_OBJECT, this + " does not exist");
        }
        if (failure instanceof TimeoutException) {
            return new SqlException(
                            SqlState.UNABLE_TO_CONNECT,
                            "could not reach Kafka at " + servers + " within " + Clients.TIMEOUT.toSeconds()
                                    + " seconds")
                    .withHint("Check the address, and the one that the broker advertises.");
        }
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        return new SqlException(
                SqlState.UNABLE_TO_CONNECT, "could not read " + this + ": " + cause.getMessage(), failure);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }

    @Override
    public String toString() {
        return "topic \"" + name + "\" at " + servers;
    }

    private TopicDescription describe() {
        return Objects.requireNonNull(
                ask(client -> client.describeTopics(List.of(name)).allTopicNames())
                        .get(name));
    }

    /** Brokers before 2.8 have no topic ids. */
    private String identity(TopicDescription description) {
        Uuid id = description.topicId();
        return id == null || id.equals(Uuid.ZERO_UUID) ? servers + "/" + name : id.toString();
    }

    private <T> T ask(Function<Admin, Future<T>> question) {
        try {
            return question.apply(admin()).get();
        } catch (ExecutionException e) {
            throw explain(Objects.requireNonNullElse(e.getCause(), e));
        } catch (KafkaException e) {
            throw explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.QUERY_CANCELED, "canceled while waiting for Kafka at " + servers);
        }
    }

    /** The client is made on first use, because making it fails while the broker's name does not resolve. */
    private synchronized Admin admin() {
        if (closed) {
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "the source of " + this + " is closed");
        }
        if (admin == null) {
            admin = Clients.admin(servers);
        }
        return admin;
    }
}
