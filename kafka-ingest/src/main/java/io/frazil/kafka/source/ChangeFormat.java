package io.frazil.kafka.source;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.ReaderSchema;
import io.frazil.kafka.format.json.ConnectFormat;
import io.frazil.kafka.source.SourceColumn.Part;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * How records change a table: the word after FORMAT.
 *
 * @param key the columns of the table's primary key
 */
public record ChangeFormat(Kind kind, List<Integer> key) {
    public static final ChangeFormat PLAIN = new ChangeFormat(Kind.PLAIN, List.of());

    /** The parts of a record that a deletion has in common with the record that made the row. */
    private static final Set<Part> KEY_PARTS = Set.of(Part.FIELD, Part.KEY, Part.PARTITION, Part.HEADER);

    /** The words. */
    public enum Kind {
        /** Each record is a row. */
        PLAIN,
        /** Each record is a row or, if it has no value, deletes the row with its key. */
        UPSERT,
        /** Each record is an event with {@code op}, {@code before} and {@code after}. */
        DEBEZIUM
    }

    static ChangeFormat named(String word, String encode) {
        String name = word.toUpperCase(Locale.ROOT);
        Kind kind = Arrays.stream(Kind.values())
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        SqlException.unsupported("FORMAT " + name).withHint("Use FORMAT PLAIN, UPSERT or DEBEZIUM."));
        List<String> encodes =
                kind == Kind.DEBEZIUM ? List.of("json", "avro") : List.of("json", "avro", "protobuf", "bytes");
        if (kind != Kind.PLAIN && !encodes.contains(encode)) {
            throw SqlException.unsupported("FORMAT " + name + " ENCODE " + encode.toUpperCase(Locale.ROOT))
                    .withHint("Use ENCODE JSON or ENCODE AVRO.");
        }
        return new ChangeFormat(kind, List.of());
    }

    /** The format of its records' keys and values. */
    Format encoding(String encode, Options options, ReaderSchema schema) {
        return kind == Kind.DEBEZIUM && encode.equals("json")
                ? ConnectFormat.of(options)
                : Encodes.of(encode, options, schema);
    }

    ChangeFormat keyedBy(List<Integer> primaryKey, List<SourceColumn> columns) {
        if (kind == Kind.PLAIN) {
            return this;
        }
        if (primaryKey.isEmpty()) {
            throw new SqlException(SqlState.INVALID_TABLE_DEFINITION, "FORMAT " + kind + " needs a primary key")
                    .withHint("Declare the columns that identify a row as PRIMARY KEY, or add INCLUDE key AS k and"
                            + " PRIMARY KEY (k).");
        }
        for (int index : primaryKey) {
            SourceColumn column = columns.get(index);
            if (!KEY_PARTS.contains(column.part())) {
                throw SqlException.unsupported("FORMAT " + kind + " with \"" + column.name() + "\" in the primary key")
                        .withDetail("A record that deletes a row does not give the row's value of that column.");
            }
        }
        return new ChangeFormat(kind, List.copyOf(primaryKey));
    }
}
