package io.frazil.kafka.format.protobuf;

import static java.util.Objects.requireNonNull;

import io.frazil.core.value.JsonbWriter;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.Scalar;
import org.jspecify.annotations.Nullable;

/** Turns well-formed messages into JSON, with the names that their schema gives the fields. */
final class JsonMessages {
    private JsonMessages() {}

    static void addMessage(JsonbWriter out, Message message, BinaryInput in, long length) {
        Occurrences fields = message.open(in, length);
        if (message.isJson()) {
            addSpelledOut(out, message, fields);
        } else {
            out.startObject();
            for (int index = 0; index < message.fields.size(); index++) {
                MessageField field = message.fields.get(index);
                addField(out.addString(field.jsonName()), field, fields);
            }
            out.end();
        }
        message.release(fields);
    }

    static void addField(JsonbWriter out, MessageField field, Occurrences fields) {
        if (!field.repeated()) {
            addValue(out, field, fields.valueOf(field));
            return;
        }
        out.start(field.isMap());
        for (BinaryInput item = fields.firstItem(field); item != null; item = fields.nextItem(field)) {
            if (field.isMap()) {
                addEntry(out, requireNonNull(field.message()), item);
            } else {
                addValue(out, field, item);
            }
        }
        out.end();
    }

    static void addValue(JsonbWriter out, MessageField field, @Nullable BinaryInput in) {
        Scalar scalar = field.scalar();
        if (in == null) {
            out.addNull();
        } else if (scalar != null) {
            scalar.addTo(out, in);
        } else {
            addMessage(out, requireNonNull(field.message()), in, in.readVarint());
        }
    }

    private static void addEntry(JsonbWriter out, Message entry, BinaryInput in) {
        Occurrences fields = entry.open(in, in.readVarint());
        requireNonNull(entry.fields.get(0).scalar()).addAsKey(out, fields.valueOf(0));
        addValue(out, entry.fields.get(1), fields.valueOf(1));
        entry.release(fields);
    }

    /** A Struct or ListValue is its one field. A Value is whichever of its fields is set, of which the first is null. */
    private static void addSpelledOut(JsonbWriter out, Message message, Occurrences fields) {
        if (message.fields.size() == 1) {
            addField(out, message.fields.get(0), fields);
            return;
        }
        for (int index = 1; index < message.fields.size(); index++) {
            BinaryInput value = fields.valueOf(message.fields.get(index));
            if (value != null) {
                addValue(out, message.fields.get(index), value);
                return;
            }
        }
        out.addNull();
    }
}
