package io.frazil.kafka.sink;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.ColumnNames;
import io.frazil.core.option.Options;
import io.frazil.kafka.client.Brokers;
import io.frazil.kafka.record.BatchHeader;
import io.frazil.kafka.sink.TopicSinkDefinition.Format;
import io.frazil.kafka.sink.TopicSinkDefinition.Query;
import io.frazil.kafka.sink.TopicSinkDefinition.Target;
import io.frazil.kafka.topic.Topics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The clauses of {@code CREATE SINK … WITH (options) FORMAT format ENCODE encode (encodeOptions)}.
 *
 * @param format null, like {@code encode}, if the statement has no such clause
 */
public record SinkClauses(
        Options options, @Nullable String format, @Nullable String encode, Options encodeOptions) {
    private static final String TOPIC = "topic";
    private static final String TYPE = "type";
    private static final String PRIMARY_KEY = "primary_key";
    private static final String FORCE_APPEND_ONLY = "force_append_only";
    private static final String COMPRESSION = "properties.compression.codec";
    private static final String MESSAGE_BYTES = "properties.message.max.bytes";
    private static final List<String> KNOWN =
            List.of("connector", TOPIC, TYPE, PRIMARY_KEY, FORCE_APPEND_ONLY, COMPRESSION, MESSAGE_BYTES);
    private static final List<String> UNSUPPORTED_FOR_JSON = List.of(
            "schemas.enable",
            "schema.registry",
            "timestamptz.handling.mode",
            "jsonb.handling.mode",
            "bytea.handling.mode");

    /** Checks them without touching a topic or a broker. */
    public TopicSinkDefinition define(Query query) {
        Brokers.checkNames(options, KNOWN);
        Format chosen = chooseFormat();
        encodeOptions.check(List.of(FORCE_APPEND_ONLY), UNSUPPORTED_FOR_JSON);
        checkAppendOnly(chosen, query);
        long messageBytes =
                options.integer(MESSAGE_BYTES, 1, Integer.MAX_VALUE).orElse((long) BatchHeader.MAX_BATCH_BYTES);
        return new TopicSinkDefinition(UUID.randomUUID().toString(), target(), chosen, query, key(chosen, query), (int)
                Math.min(messageBytes, BatchHeader.MAX_BATCH_BYTES));
    }

    private Target target() {
        String topic = options.required(TOPIC);
        Topics.checkName(topic);
        Brokers brokers = Brokers.of(options).orElse(null);
        String compression = options.choice(COMPRESSION, List.of("none", "gzip", "snappy", "lz4", "zstd"))
                .orElse("none");
        if (brokers == null && !compression.equals("none")) {
            throw SqlException.unsupported("compression in a sink to Frazil's own topic");
        }
        return new Target(topic, brokers, compression);
    }

    /** Option {@code type} is the older spelling of the FORMAT clause. */
    private Format chooseFormat() {
        Optional<Format> ofType = options.choice(TYPE, List.of("append-only", "upsert", "debezium"))
                .map(type -> type.equals("append-only") ? Format.PLAIN : Format.valueOf(type.toUpperCase(Locale.ROOT)));
        if (format == null || encode == null) {
            return ofType.orElseThrow(
                    () -> new SqlException(SqlState.SYNTAX_ERROR, "a Kafka sink needs FORMAT and ENCODE")
                            .withHint("End the statement with FORMAT PLAIN, UPSERT or DEBEZIUM, and ENCODE JSON."));
        }
        String name = format.toUpperCase(Locale.ROOT);
        if (!List.of("PLAIN", "UPSERT", "DEBEZIUM").contains(name)) {
            throw SqlException.unsupported("FORMAT " + name + " on a sink").withHint("Use PLAIN, UPSERT or DEBEZIUM.");
        }
        if (!encode.equalsIgnoreCase("json")) {
            throw SqlException.unsupported("ENCODE " + encode.toUpperCase(Locale.ROOT) + " on a sink")
                    .withHint("Use ENCODE JSON.");
        }
        if (ofType.isPresent() && ofType.get() != Format.valueOf(name)) {
            throw options.invalid(TYPE, "left out, or agree with FORMAT " + name);
        }
        return Format.valueOf(name);
    }

    private void checkAppendOnly(Format chosen, Query query) {
        boolean forced = options.flag(FORCE_APPEND_ONLY).orElse(false)
                || encodeOptions.flag(FORCE_APPEND_ONLY).orElse(false);
        if (forced && chosen != Format.PLAIN) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "option \"" + FORCE_APPEND_ONLY + "\" needs FORMAT PLAIN");
        }
        if (chosen == Format.PLAIN && !forced && !query.appendOnly()) {
            throw new SqlException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "an append-only sink cannot take a query whose rows can be updated or deleted")
                    .withHint("Use FORMAT UPSERT or DEBEZIUM, or set force_append_only = true to send every new"
                            + " version of a row and ignore deletions.");
        }
    }

    private List<Integer> key(Format chosen, Query query) {
        List<Integer> unique = query.uniqueKey();
        if (options.text(PRIMARY_KEY).isPresent()) {
            return ColumnNames.list(options, PRIMARY_KEY, query.columns());
        }
        if (chosen == Format.PLAIN) {
            return List.of();
        }
        if (unique == null || unique.isEmpty()) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "FORMAT " + chosen + " needs option \"" + PRIMARY_KEY + "\"")
                    .withHint("Name the columns that tell the rows apart, as in primary_key = 'id'.");
        }
        return unique;
    }
}
