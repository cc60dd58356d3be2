package io.frazil.kafka.source;

import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.kafka.format.Format;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked CREATE SOURCE. It is plain data, which the catalog stores.
 *
 * @param bootstrapServers the outside brokers, or null if the topic is Frazil's own
 * @param startTimestamp the time in milliseconds to start reading at, or {@link #EARLIEST} or {@link #LATEST}
 * @param columns the declared columns, then the included ones. Readers name a column by its index here.
 */
public record SourceDefinition(
        String topic,
        @Nullable String bootstrapServers,
        long startTimestamp,
        List<SourceColumn> columns,
        String encode,
        Options encodeOptions) {
    public static final long LATEST = -1;
    public static final long EARLIEST = -2;

    public SourceDefinition {
        columns = List.copyOf(columns);
    }

    /**
     * Checks the clauses of {@code CREATE SOURCE (columns) WITH (options) FORMAT format ENCODE encode (encodeOptions)},
     * without touching a topic or a broker.
     *
     * @param format null, like {@code encode}, if the statement has no such clause
     */
    public static SourceDefinition of(
            List<SourceColumn> columns,
            Options options,
            @Nullable String format,
            @Nullable String encode,
            Options encodeOptions) {
        return SourceClauses.check(columns, options, format, encode, encodeOptions);
    }

    /** The format that the records' values are in. */
    public Format valueFormat() {
        return Encodes.of(encode, encodeOptions);
    }

    public SourceDefinition withColumns(List<SourceColumn> newColumns) {
        return new SourceDefinition(topic, bootstrapServers, startTimestamp, newColumns, encode, encodeOptions);
    }

    public List<Field> fields() {
        return columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
    }
}
