package io.frazil.kafka.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.topic.Topics;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the clauses of CREATE SOURCE. */
final class SourceClauses {
    private static final String CONNECTOR = "connector";
    private static final String TOPIC = "topic";
    private static final String SERVER = "properties.bootstrap.server";
    private static final String SERVERS = "properties.bootstrap.servers";
    private static final String MODE = "scan.startup.mode";
    private static final String TIMESTAMP = "scan.startup.timestamp.millis";
    private static final List<String> KNOWN = List.of(CONNECTOR, TOPIC, SERVER, SERVERS, MODE, TIMESTAMP);

    /** Options that exist in RisingWave or are planned, as opposed to mistakes. */
    private static final Pattern UNSUPPORTED = Pattern.compile("(properties\\.(?!boot)|group\\.id).*");

    private static final Pattern ADDRESS = Pattern.compile("(?i:plaintext://)?[\\w.%:\\[\\]-]+:(\\d{1,5})");
    private static final int MAX_PORT = 65_535;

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
        if (!format.equalsIgnoreCase("plain")) {
            throw SqlException.unsupported("FORMAT " + format.toUpperCase(Locale.ROOT))
                    .withHint("Use FORMAT PLAIN.");
        }
        String encodeName = encode.toLowerCase(Locale.ROOT);
        ReaderSchema schema = Encodes.check(encodeName, encodeOptions, SourceColumn.fieldsAmong(columns));
        checkColumns(columns);
        return new SourceDefinition(
                topic, bootstrapServers(options), startTimestamp(options), columns, encodeName, encodeOptions, schema);
    }

    private static void checkOptionNames(Options options) {
        String connector = options.text(CONNECTOR).orElse("kafka");
        if (!connector.equalsIgnoreCase("kafka")) {
            throw SqlException.unsupported("source connector \"" + connector + "\"")
                    .withHint("Use connector = 'kafka'.");
        }
        options.check(
                KNOWN,
                options.values().keySet().stream()
                        .filter(UNSUPPORTED.asMatchPredicate())
                        .toList());
        options.required(CONNECTOR);
    }

    private static void checkColumns(List<SourceColumn> columns) {
        if (columns.isEmpty()) {
            throw new SqlException(SqlState.INVALID_TABLE_DEFINITION, "a source must have at least one column");
        }
        Set<String> names = new HashSet<>();
        for (SourceColumn column : columns) {
            if (!names.add(column.name())) {
                throw new SqlException(
                        SqlState.DUPLICATE_COLUMN, "column \"" + column.name() + "\" specified more than once");
            }
        }
    }

    private static @Nullable String bootstrapServers(Options options) {
        if (options.text(SERVER).isPresent() && options.text(SERVERS).isPresent()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "options \"" + SERVER + "\" and \"" + SERVERS + "\" are the same option");
        }
        String key = options.text(SERVERS).isPresent() ? SERVERS : SERVER;
        Optional<List<String>> addresses = options.text(key)
                .map(text ->
                        Arrays.stream(text.split(",", -1)).map(String::strip).toList());
        if (addresses.isPresent() && !addresses.get().stream().allMatch(SourceClauses::isAddress)) {
            throw options.invalid(key, "host:port, or several of those with commas between");
        }
        return addresses.map(list -> String.join(",", list)).orElse(null);
    }

    private static boolean isAddress(String text) {
        Matcher address = ADDRESS.matcher(text);
        return address.matches() && Integer.parseInt(address.group(1)) <= MAX_PORT;
    }

    private static long startTimestamp(Options options) {
        String mode = options.choice(MODE, List.of("earliest", "latest")).orElse("earliest");
        return options.integer(TIMESTAMP, 0, Long.MAX_VALUE)
                .orElse(mode.equals("latest") ? SourceDefinition.LATEST : SourceDefinition.EARLIEST);
    }
}
