package io.frazil.kafka.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.avro.AvroFormat;
import io.frazil.kafka.format.bytes.BytesFormat;
import io.frazil.kafka.format.csv.CsvFormat;
import io.frazil.kafka.format.json.RegisteredJsonFormat;
import io.frazil.kafka.format.protobuf.ProtobufFormat;
import java.util.List;
import java.util.Locale;

/** The format behind each word that can follow ENCODE. A new format is added here. */
final class Encodes {
    private Encodes() {}

    /** Checks a new source's options and fields, and returns what it expects of its records. */
    static ReaderSchema check(ChangeFormat changes, String encode, Options options, List<Field> fields) {
        ReaderSchema schema = new ReaderSchema(fields.size(), List.of());
        changes.encoding(encode, options, schema).check(fields);
        return schema;
    }

    /** The format named {@code encode}, in lower case, which checks its own options. */
    static Format of(String encode, Options options, ReaderSchema schema) {
        return switch (encode) {
            case "json" -> RegisteredJsonFormat.of(options);
            case "avro" -> AvroFormat.of(options, schema);
            case "protobuf" -> ProtobufFormat.of(options, schema);
            case "csv" -> CsvFormat.of(options, schema);
            case "bytes" -> BytesFormat.of(options);
            default ->
                throw SqlException.unsupported("ENCODE " + encode.toUpperCase(Locale.ROOT))
                        .withHint("Use ENCODE JSON, AVRO, PROTOBUF, CSV or BYTES.");
        };
    }
}
