package io.frazil.kafka.format.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.value.Conversion;
import io.frazil.kafka.format.value.TimeParser;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.Base64;

/** Converts JSON values to one SQL type, for one thread. */
interface ValueReader {
    /**
     * Reads a whole value other than null. A value that the type cannot hold raises a {@link SqlException}, with the
     * scanner anywhere inside it.
     */
    void read(JsonScanner json, Cell out);

    default ValueReader then(Conversion conversion) {
        return (json, out) -> {
            read(json, out);
            conversion.apply(out);
        };
    }

    /** Reads a string, number or boolean as SQL would read its text. */
    static ValueReader ofAnyScalar(SqlType type) {
        TextForm form = TextForm.of(type, ZoneOffset.UTC);
        return new ScalarReader() {
            @Override
            void parse(byte[] text, int start, int length, boolean isNumber, Cell out) {
                form.parse(text, start, length, out);
            }
        };
    }

    /** For types in which a bare number would have no clear meaning. */
    static ValueReader ofString(SqlType type) {
        ValueReader scalar = ofAnyScalar(type);
        return (json, out) -> {
            json.expect('"', "a string");
            scalar.read(json, out);
        };
    }

    static ValueReader ofTime(TimeParser times) {
        return new ScalarReader() {
            @Override
            void parse(byte[] text, int start, int length, boolean isNumber, Cell out) {
                times.parse(text, start, length, isNumber, out);
            }
        };
    }

    static ValueReader ofBase64() {
        return (json, out) -> {
            json.expect('"', "a string");
            json.loadScalar();
            try {
                ByteBuffer decoded = Base64.getDecoder()
                        .decode(ByteBuffer.wrap(json.scalar(), json.scalarStart(), json.scalarLength()));
                out.startBytes().append(decoded.array(), decoded.arrayOffset(), decoded.remaining());
            } catch (IllegalArgumentException e) {
                throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "it is not base64");
            }
        };
    }

    static ValueReader ofJsonb() {
        TextForm form = TextForm.of(SqlType.JSONB, ZoneOffset.UTC);
        return (json, out) -> {
            json.passWhole();
            form.parse(json.scalar(), json.scalarStart(), json.scalarLength(), out);
        };
    }

    /** The text is that of the value as {@code jsonb}, not the record's own. */
    static ValueReader ofJson() {
        ValueReader jsonb = ofJsonb();
        TextForm form = TextForm.of(SqlType.JSONB, ZoneOffset.UTC);
        Cell parsed = new Cell();
        return (json, out) -> {
            jsonb.read(json, parsed);
            form.format(parsed, out.startBytes());
        };
    }

    static ValueReader ofArray(SqlType elementType, ValueReader elements) {
        ArrayWriter writer = new ArrayWriter(elementType);
        Cell element = new Cell();
        return (json, out) -> {
            json.expect('[', "an array");
            Bytes array = out.startBytes();
            for (boolean more = json.enter(']'); more; more = json.hasAnother(']')) {
                if (json.passNull()) {
                    element.setNull();
                } else {
                    elements.read(json, element);
                }
                writer.add(element, array);
            }
        };
    }
}
