package io.frazil.kafka.sink;

import io.frazil.core.type.Field;
import io.frazil.kafka.client.Brokers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked CREATE SINK. It is plain data, which the catalog stores.
 *
 * @param id names the sink among all sinks of all servers
 * @param key the columns of a message's key, if it has one
 * @param mostMessageBytes the size of key and value together beyond which a row goes to the dead letters
 */
public record TopicSinkDefinition(
        String id, Target target, Format format, Query query, List<Integer> key, int mostMessageBytes) {
    /** What the messages say. */
    public enum Format {
        /** Each row that is added. */
        PLAIN,
        /** A key's new row, or null if it has none any more. */
        UPSERT,
        /** A key's rows before and after. */
        DEBEZIUM
    }

    /**
     * Where the messages go.
     *
     * @param brokers null if the topic is Frazil's own
     * @param compression the codec for an outside broker
     */
    public record Target(String topic, @Nullable Brokers brokers, String compression) {}

    /**
     * What a sink needs to know of its query.
     *
     * @param schema with {@code name}, what the sink was created as
     * @param uniqueKey columns that no two rows have the same values in, if any are known
     */
    public record Query(
            String schema,
            String name,
            List<Field> columns,
            @Nullable List<Integer> uniqueKey,
            boolean appendOnly) {}

    /** Whether every key must be remembered, because only that can show it to be unique. */
    public boolean checksKey() {
        List<Integer> unique = query.uniqueKey();
        return format != Format.PLAIN && (unique == null || !key.containsAll(unique));
    }

    TopicSinkDefinition limitedTo(int messageBytes) {
        return new TopicSinkDefinition(id, target, format, query, key, Math.min(mostMessageBytes, messageBytes));
    }
}
