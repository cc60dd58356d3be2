package io.frazil.kafka.format.json;

import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.Framing;
import io.frazil.kafka.format.Malformed;
import org.jspecify.annotations.Nullable;

/** Reads one record after another, and decides which are malformed. */
final class JsonDecoder implements Format.Decoder {
    private final ObjectReader fields;
    private final String subject;
    private final boolean takesScalar;
    private final ValueReader whole = ValueReader.ofJsonb();
    private final JsonScanner json = new JsonScanner();

    /**
     * Makes a decoder.
     *
     * @param subject "value" or "key"
     * @param takesScalar whether the only field may come without an object around it
     */
    JsonDecoder(ObjectReader fields, String subject, boolean takesScalar) {
        this.fields = fields;
        this.subject = subject;
        this.takesScalar = takesScalar;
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
            fields.read(json);
        } else if (takesScalar) {
            fields.readAlone(json);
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
