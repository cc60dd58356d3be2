package io.frazil.kafka.outside;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.kafka.client.RemoteTopic;
import io.frazil.kafka.source.Offsets;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** What a source asks an outside broker about its topic. Thread-safe. */
final class OutsideTopic implements AutoCloseable {
    private final RemoteTopic remote;

    OutsideTopic(SourceDefinition definition) {
        remote = new RemoteTopic(definition.brokers().orElseThrow(), definition.topic());
    }

    RemoteTopic remote() {
        return remote;
    }

    TopicPartition partition(int number) {
        return new TopicPartition(remote.name(), number);
    }

    SourceOrigin locate(long startTimestamp) {
        TopicDescription description = remote.describe();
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
        TopicDescription description = remote.describe();
        if (!identity(description).equals(topicId)) {
            throw stopped("was deleted and created again (its id was " + topicId + " and is now "
                    + identity(description) + ")");
        }
        return description;
    }

    /** Where each partition ends for a consumer of committed records, provided that the topic still has this id. */
    Offsets ends(String topicId) {
        return offsets(checkIdentity(topicId).partitions().size(), OffsetSpec.latest());
    }

    /** One partition's offset, with the records of open transactions counted. */
    long offset(int partition, OffsetSpec which) {
        TopicPartition wanted = partition(partition);
        return remote.ask(client -> client.listOffsets(Map.of(wanted, which)).partitionResult(wanted))
                .offset();
    }

    /** The error for a topic that can no longer be followed. */
    SqlException stopped(String whatHappened) {
        return new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, this + " " + whatHappened)
                .withHint("Drop the source and create it again, or pause it to keep its views as they are.");
    }

    @Override
    public void close() {
        remote.close();
    }

    @Override
    public String toString() {
        return remote.toString();
    }

    /** Offsets as a consumer of committed records sees them; -1 where there is none. */
    private Offsets offsets(int partitions, OffsetSpec which) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        for (int number = 0; number < partitions; number++) {
            wanted.put(partition(number), which);
        }
        ListOffsetsOptions committed = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
        Map<TopicPartition, ListOffsetsResultInfo> found =
                remote.ask(client -> client.listOffsets(wanted, committed).all());
        return Offsets.of(
                partitions,
                number -> Objects.requireNonNull(found.get(partition(number))).offset());
    }

    /** Brokers before 2.8 have no topic ids. */
    private String identity(TopicDescription description) {
        Uuid id = description.topicId();
        return id == null || id.equals(Uuid.ZERO_UUID)
                ? remote.brokers().servers() + "/" + remote.name()
                : id.toString();
    }
}
