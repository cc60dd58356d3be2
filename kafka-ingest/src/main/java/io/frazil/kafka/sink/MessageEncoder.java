package io.frazil.kafka.sink;

import static java.util.Objects.requireNonNull;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Digits;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.sink.TopicSinkDefinition.Format;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns changes into messages, each a key and a value that may be null. Serves one thread at a time. */
final class MessageEncoder {
    private static final int SHOWN_BYTES = 200;
    private static final Bytes NULL = Bytes.ofUtf8("null");
    private static final Bytes BEFORE = Bytes.ofUtf8("{\"before\":");
    private static final Bytes AFTER = Bytes.ofUtf8(",\"after\":");
    private static final Bytes OPERATION = Bytes.ofUtf8("},\"op\":\"");
    private static final Bytes TIME = Bytes.ofUtf8("\",\"ts_ms\":");

    private final TopicSinkDefinition definition;
    private final Consumer<Cell[]> output;
    private final Consumer<SqlException> rejected;
    private final JsonObjects rows;
    private final JsonObjects keys;
    private final Bytes source;
    private final Cell key = new Cell().setNull();
    private final Cell value = new Cell();
    private final Cell[] message = {key, value};
    private final Bytes newKey = new Bytes();

    /** Lends each message to {@code output}, or tells {@code rejected} why it cannot be sent. */
    MessageEncoder(TopicSinkDefinition definition, Consumer<Cell[]> output, Consumer<SqlException> rejected) {
        this.definition = definition;
        this.output = output;
        this.rejected = rejected;
        TopicSinkDefinition.Query query = definition.query();
        rows = JsonObjects.ofRows(query.columns());
        keys = JsonObjects.ofKeys(query.columns(), definition.key());
        source = Bytes.ofUtf8(",\"source\":{\"connector\":\"frazil\",\"db\":\"frazil\",\"schema\":"
                + JsonObjects.quote(query.schema()) + ",\"table\":" + JsonObjects.quote(query.name()) + ",\"ts_ms\":");
    }

    /** Encodes the coming, change or going of a row, in an epoch whose time is {@code millis}. */
    void encode(Cell @Nullable [] before, Cell @Nullable [] after, long millis) {
        try {
            if (before != null && after != null && isKeyRespelled(before, after)) {
                write(before, null, millis);
                write(null, after, millis);
            } else {
                write(before, after, millis);
            }
        } catch (SqlException unsendable) {
            rejected.accept(unsendable);
        }
    }

    /** Whether two keys that are equal in SQL, such as '1 day' and '24 hours', are not so for Kafka. */
    private boolean isKeyRespelled(Cell[] before, Cell[] after) {
        keys.append(before, key.startBytes());
        keys.append(after, newKey.clear());
        return !newKey.contentEquals(key.bytes());
    }

    private void write(Cell @Nullable [] before, Cell @Nullable [] after, long millis) {
        if (!definition.key().isEmpty()) {
            keys.append(after == null ? requireNonNull(before) : after, key.startBytes());
        }
        if (definition.format() == Format.DEBEZIUM) {
            appendEnvelope(before, after, millis, value.startBytes());
            emit();
        } else if (after != null) {
            rows.append(after, value.startBytes());
            emit();
        }
        if (after == null) {
            value.setNull();
            emit();
        }
    }

    private void appendEnvelope(Cell @Nullable [] before, Cell @Nullable [] after, long millis, Bytes out) {
        appendRow(before, out.append(BEFORE));
        appendRow(after, out.append(AFTER));
        Digits.appendPadded(millis, 1, out.append(source));
        out.append(OPERATION).appendByte(before == null ? 'c' : after == null ? 'd' : 'u');
        Digits.appendPadded(millis, 1, out.append(TIME));
        out.appendByte('}');
    }

    private void appendRow(Cell @Nullable [] row, Bytes out) {
        if (row == null) {
            out.append(NULL);
        } else {
            rows.append(row, out);
        }
    }

    private void emit() {
        long bytes = (long) size(key) + size(value);
        if (bytes <= definition.mostMessageBytes()) {
            output.accept(message);
            return;
        }
        rejected.accept(new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "a message of " + bytes + " bytes is too large for topic \""
                                + definition.target().topic() + "\", which takes " + definition.mostMessageBytes())
                .withDetail("Its key is " + beginning(key) + " and its value is " + beginning(value) + "."));
    }

    private static int size(Cell part) {
        return part.isNull() ? 0 : part.bytes().length();
    }

    private static String beginning(Cell part) {
        Bytes text = part.isNull() ? NULL : part.bytes();
        int end = Math.min(text.length(), SHOWN_BYTES);
        while (end < text.length() && (text.byteAt(end) & 0xc0) == 0x80) {
            end++;
        }
        return Utf8.decode(text.array(), 0, end) + (end < text.length() ? "..." : "");
    }
}
