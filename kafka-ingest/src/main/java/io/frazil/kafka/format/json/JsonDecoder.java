package io.frazil.kafka.format.json;

import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.Format;
import org.jspecify.annotations.Nullable;

/** Reads one record after another, and decides which are malformed. */
final class JsonDecoder implements Format.Decoder {
    private final ObjectReader fields;
    private final ValueReader whole = ValueReader.ofJsonb();
    private final JsonScanner json = new JsonScanner();

    JsonDecoder(ObjectReader fields) {
        this.fields = fields;
    }

    @Override
    public @Nullable String decode(byte[] value, int start, int length) {
        try {
            json.pointAt(value, start, length);
            readRecord();
            return null;
        } catch (MalformedJson malformed) {
            return "the value " + explain(malformed, value, start, length);
        }
    }

    @Override
    public void decodeWhole(byte[] value, int start, int length, Cell out) {
        json.pointAt(value, start, length);
        whole.read(json, out);
    }

    private void readRecord() {
        if (json.isAtEnd()) {
            throw new MalformedJson("is empty");
        }
        if (json.peek() != '{') {
            throw new MalformedJson("is not a JSON object");
        }
        fields.read(json);
        if (!json.isAtEnd()) {
            throw new MalformedJson("has more after its JSON object");
        }
    }

    /** A wrong encoding is the cause of whatever else seems wrong. */
    private static String explain(MalformedJson malformed, byte[] value, int start, int length) {
        try {
            Utf8.validate(value, start, length);
            return String.valueOf(malformed.getMessage());
        } catch (SqlException e) {
            return "is not UTF-8 text: " + e.getMessage();
        }
    }
}
