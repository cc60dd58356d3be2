package io.frazil.kafka.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.kafka.client.Brokers;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.topic.Topics;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the clauses of CREATE SOURCE. */
final class SourceClauses {
    private static final String CONNECTOR = "connector";
    private static final String TOPIC = "topic";
    private static final String MODE = "scan.startup.mode";
    private static final String TIMESTAMP = "scan.startup.timestamp.millis";
    private static final List<String> KNOWN = List.of(CONNECTOR, TOPIC, MODE, TIMESTAMP);

    private SourceClauses() {}

    static SourceDefinition check(
            List<SourceColumn> columns,
            Options options,
            @Nullable String format,
            @Nullable String encode,
            Options encodeOptions) {
        checkOptionNames(options);
        String topic = options.required(TOPIC);
        Topics.checkName(topic);
        if (format == null || encode == null) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "a Kafka source needs FORMAT and ENCODE")
                    .withHint("End the statement with FORMAT PLAIN ENCODE JSON.");
        }

        String encodeName = encode.toLowerCase(Locale.ROOT);
        ChangeFormat changes = ChangeFormat.named(format, encodeName);
        ReaderSchema schema = Encodes.check(changes, encodeName, encodeOptions, SourceColumn.fieldsAmong(columns));
        checkColumns(columns);
        Optional<Brokers> brokers = Brokers.of(options);
        return new SourceDefinition(
                topic,
                brokers.map(Brokers::servers).orElse(null),
                startTimestamp(options),
                columns,
                encodeName,
                encodeOptions,
                schema,
                brokers.map(Brokers::options).orElse(null),
                changes);
    }

    private static void checkOptionNames(Options options) {
        String connector = options.text(CONNECTOR).orElse("kafka");
        if (!connector.equalsIgnoreCase("kafka")) {
            throw SqlException.unsupported("source connector \"" + connector + "\"")
                    .withHint("Use connector = 'kafka'.");
        }
        Brokers.checkNames(options, KNOWN);
        options.required(CONNECTOR);
    }

    private static void checkColumns(List<SourceColumn> columns) {
        if (columns.stream().allMatch(column -> column.part() == SourceColumn.Part.COMPUTED)) {
            throw new SqlException(
                    SqlState.INVALID_TABLE_DEFINITION, "a source must have at least one column that its records fill");
        }
        Set<String> names = new HashSet<>();
        for (SourceColumn column : columns) {
            if (!names.add(column.name())) {
                throw new SqlException(
                        SqlState.DUPLICATE_COLUMN, "column \"" + column.name() + "\" specified more than once");
            }
        }
    }

    private static long startTimestamp(Options options) {
        String mode = options.choice(MODE, List.of("earliest", "latest")).orElse("earliest");
        return options.integer(TIMESTAMP, 0, Long.MAX_VALUE)
                .orElse(mode.equals("latest") ? SourceDefinition.LATEST : SourceDefinition.EARLIEST);
    }
}
