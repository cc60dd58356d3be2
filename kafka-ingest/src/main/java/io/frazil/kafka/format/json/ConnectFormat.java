package io.frazil.kafka.format.json;

import io.frazil.core.option.Options;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.SchemaCursor;
import java.util.List;
import java.util.stream.Stream;

/**
 * JSON as Kafka Connect writes it, and so Debezium: a value alone, or {@code {"schema": ..., "payload": ...}}. The schema
 * says what a number or string means. Without one, the column's type and the options must leave no doubt.
 */
public final class ConnectFormat implements Format {
    static final String DECIMAL_MODE = "decimal.handling.mode";
    static final String TIME_MODE = "time.handling.mode";

    private final JsonFormat plain;
    private final Options options;

    private ConnectFormat(JsonFormat plain, Options options) {
        this.plain = plain;
        this.options = options;
    }

    public static ConnectFormat of(Options options) {
        options.check(
                Stream.concat(JsonFormat.OPTIONS.stream(), Stream.of(DECIMAL_MODE, TIME_MODE))
                        .toList(),
                List.of("schema.registry", "schema.location", "ignore_key"));
        options.choice(DECIMAL_MODE, List.of("precise", "string", "double"));
        options.choice(TIME_MODE, List.of("milli", "micro", "nano"));
        return new ConnectFormat(JsonFormat.of(options.only(JsonFormat.OPTIONS::contains)), options);
    }

    @Override
    public Decoder newDecoder(FieldValues target, SchemaCursor schemas) {
        return new ConnectDecoder(schema -> JsonDecoder.ofValues(target, readers(schema)), true);
    }

    @Override
    public Decoder newKeyDecoder(FieldValues target, SchemaCursor schemas) {
        return new ConnectDecoder(
                schema -> JsonDecoder.ofKeys(target, readers(schema)),
                target.fields().stream().noneMatch(field -> field.name().equals("payload")));
    }

    private ValueReaders readers(ConnectSchema schema) {
        return new ConnectReaders(schema, plain, options);
    }
}
