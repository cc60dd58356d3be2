package io.frazil.kafka.format.json;

import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.Framing;
import io.frazil.kafka.format.Malformed;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one record after another, and decides which are malformed. */
final class JsonDecoder implements Format.Decoder {
    private final Consumer<JsonScanner> objects;
    private final @Nullable Consumer<JsonScanner> others;
    private final String subject;
    private final ValueReader whole = ValueReader.ofJsonb();
    private final JsonScanner json = new JsonScanner();

    /**
     * Makes a decoder.
     *
     * @param objects passes a record that is an object
     * @param others passes any other record; or null if those are malformed
     * @param subject "value" or "key"
     */
    JsonDecoder(Consumer<JsonScanner> objects, @Nullable Consumer<JsonScanner> others, String subject) {
        this.objects = objects;
        this.others = others;
        this.subject = subject;
    }

    static JsonDecoder ofValues(FieldValues target, ValueReaders choice) {
        return new JsonDecoder(new ObjectReader(target, choice)::read, null, "value");
    }

    /** The only field of a key may come without an object around it. */
    static JsonDecoder ofKeys(FieldValues target, ValueReaders choice) {
        ObjectReader fields = new ObjectReader(target, choice);
        return new JsonDecoder(fields::read, target.fields().size() == 1 ? fields::readAlone : null, "key");
    }

    @Override
    public @Nullable String decode(byte[] value, int start, int length) {
        try {
            pointAt(value, start, length);
            readRecord();
            return null;
        } catch (Malformed malformed) {
            return "the " + subject + " " + explain(malformed, value, start, length);
        }
    }

    @Override
    public void decodeWhole(byte[] value, int start, int length, Cell out) {
        pointAt(value, start, length);
        whole.read(json, out);
    }

    /** JSON describes itself, so the id that a registry's serializer puts before it is passed over. */
    private void pointAt(byte[] value, int start, int length) {
        int framing = framingBytes(value, start, length);
        json.pointAt(value, start + framing, length - framing);
    }

    /** A number in binary also starts with zeros, so only an object counts as framed. */
    private static int framingBytes(byte[] value, int start, int length) {
        return Framing.isFramed(value, start, length - 2) && value[start + Framing.BYTES] == '{' ? Framing.BYTES : 0;
    }

    private void readRecord() {
        if (json.isAtEnd()) {
            throw new Malformed("is empty");
        }
        if (json.peek() == '{') {
            objects.accept(json);
        } else if (others != null) {
            others.accept(json);
        } else {
            throw new Malformed("is not a JSON object");
        }
        if (!json.isAtEnd()) {
            throw new Malformed("has more after its JSON object");
        }
    }

    /** A wrong encoding is the cause of whatever else seems wrong. */
    private static String explain(Malformed malformed, byte[] value, int start, int length) {
        if (Framing.isFramed(value, start, length)
                && framingBytes(value, start, length) == 0
                && value[start + 1] == 0) {
            return "is not JSON: it starts with a schema's id, as Avro and Protobuf do";
        }
        try {
            int framing = framingBytes(value, start, length);
            Utf8.validate(value, start + framing, length - framing);
            return String.valueOf(malformed.getMessage());
        } catch (SqlException e) {
            return "is not UTF-8 text: " + e.getMessage();
        }
    }
}
