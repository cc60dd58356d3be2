package io.frazil.kafka.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.value.LogicalType;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds what Debezium sends in place of a large value that an update has not changed, and that PostgreSQL therefore has
 * not logged. It is one text, which takes a form of its own in each type that can be large.
 */
final class Placeholders {
    private static final String TEXT = LogicalType.PLACEHOLDER;
    private static final byte[] BYTES = TEXT.getBytes(UTF_8);

    private final FieldValues row;
    private final @Nullable Bytes[] forms;

    Placeholders(FieldValues row) {
        this.row = row;
        forms = row.fields().stream().map(field -> formIn(field.type())).toArray(Bytes[]::new);
    }

    /** A type that cannot hold the text has a problem that quotes it. */
    boolean isIn(int field) {
        String problem = row.problem(field);
        if (problem != null) {
            return problem.contains("\"" + TEXT + "\"");
        }
        Bytes form = forms[field];
        return form != null
                && !row.cell(field).isNull()
                && form.contentEquals(row.cell(field).bytes());
    }

    private static @Nullable Bytes formIn(SqlType type) {
        String text = switch (type.kind()) {
            case TEXT, VARCHAR, BYTEA -> TEXT;
            case JSON, JSONB -> "\"" + TEXT + "\"";
            case ARRAY -> elementsIn(type.element());
            default -> null;
        };
        if (text == null) {
            return null;
        }
        Cell form = new Cell();
        Bytes bytes = Bytes.ofUtf8(text);
        try {
            TextForm.of(type, ZoneOffset.UTC).parse(bytes.array(), 0, bytes.length(), form);
            return form.bytes();
        } catch (SqlException tooLong) {
            return null;
        }
    }

    private static @Nullable String elementsIn(SqlType element) {
        return switch (element.kind()) {
            case TEXT, VARCHAR, BYTEA -> "{" + TEXT + "}";
            case JSON, JSONB -> "{\"\\\"" + TEXT + "\\\"\"}";
            case UUID -> "{" + UUID.nameUUIDFromBytes(BYTES) + "}";
            case INT4, INT8 -> TEXT.chars().mapToObj(Integer::toString).collect(joining(",", "{", "}"));
            default -> null;
        };
    }
}
