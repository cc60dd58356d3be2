package io.frazil.kafka.source;

import static java.util.Objects.requireNonNullElse;

import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.kafka.client.Brokers;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.RegisteredSchema;
import io.frazil.kafka.format.SchemaCursor;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A checked CREATE SOURCE. It is plain data, which the catalog stores.
 *
 * @param bootstrapServers the outside brokers, or null if the topic is Frazil's own
 * @param startTimestamp the time in milliseconds to start reading at, or {@link #EARLIEST} or {@link #LATEST}
 * @param columns the declared columns, then the included ones. Readers name a column by its index here.
 * @param readerSchema null if the source was stored before there were any
 * @param clientOptions how to connect to the outside brokers, or null if there is nothing to say
 */
public record SourceDefinition(
        String topic,
        @Nullable String bootstrapServers,
        long startTimestamp,
        List<SourceColumn> columns,
        String encode,
        Options encodeOptions,
        @Nullable ReaderSchema readerSchema,
        @Nullable Options clientOptions,
        ChangeFormat changes) {
    public static final long LATEST = -1;
    public static final long EARLIEST = -2;

    public SourceDefinition {
        columns = List.copyOf(columns);
        // A source that was stored without this component has FORMAT PLAIN.
        changes = requireNonNullElse(changes, ChangeFormat.PLAIN);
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

    /** Where the topic is, unless it is Frazil's own. */
    public Optional<Brokers> brokers() {
        return Optional.ofNullable(bootstrapServers)
                .map(servers -> new Brokers(servers, requireNonNullElse(clientOptions, Options.NONE)));
    }

    /** The format that the records' values are in. */
    public Format valueFormat() {
        return changes.encoding(encode, encodeOptions, requireNonNullElse(readerSchema, ReaderSchema.NONE));
    }

    public SourceDefinition withColumns(List<SourceColumn> newColumns) {
        return new SourceDefinition(
                topic,
                bootstrapServers,
                startTimestamp,
                newColumns,
                encode,
                encodeOptions,
                readerSchema,
                clientOptions,
                changes);
    }

    /** This source once it has taken up a schema from its registry. */
    public SourceDefinition withSchema(RegisteredSchema version) {
        ReaderSchema taken = requireNonNullElse(readerSchema, ReaderSchema.NONE).with(version);
        return new SourceDefinition(
                topic, bootstrapServers, startTimestamp, columns, encode, encodeOptions, taken, clientOptions, changes);
    }

    /** This definition for a table that has a primary key, or else no key columns. */
    public SourceDefinition keyedBy(List<Integer> key) {
        SourceDefinition keyed = new SourceDefinition(
                topic,
                bootstrapServers,
                startTimestamp,
                columns,
                encode,
                encodeOptions,
                readerSchema,
                clientOptions,
                changes.keyedBy(key, columns));
        if (keyed.decodesKeys()) {
            // An encoding that has no keys refuses now, and not when the first record comes.
            valueFormat()
                    .newKeyDecoder(
                            new FieldValues(key.stream().map(fields()::get).toList(), field -> true),
                            SchemaCursor.none());
        }
        return keyed;
    }

    /** Whether the keys of records are decoded too, in the format of the values. */
    public boolean decodesKeys() {
        return changes.key().stream().anyMatch(column -> columns.get(column).part() == SourceColumn.Part.FIELD);
    }

    /** The columns that are fields of a record's value. */
    public List<Field> valueFields() {
        return SourceColumn.fieldsAmong(columns);
    }

    public List<Field> fields() {
        return columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList();
    }
}
