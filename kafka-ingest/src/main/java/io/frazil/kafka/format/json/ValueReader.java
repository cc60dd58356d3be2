package io.frazil.kafka.format.json;

import com.fasterxml.jackson.core.JsonToken;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Cell;
import io.frazil.core.value.JsonbWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.Base64;

/** Converts JSON values to one SQL type, for one thread. */
interface ValueReader {
    /**
     * Reads from the first token of a value other than null to its last. A value that the type cannot hold raises a
     * {@link SqlException}, with the parser anywhere inside it.
     */
    void read(RecordParser parser, Cell out) throws IOException;

    default void readOrNull(RecordParser parser, Cell out) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            out.setNull();
        } else {
            read(parser, out);
        }
    }

    /** Reads a string, number or boolean as SQL would read its text. */
    static ValueReader ofAnyScalar(SqlType type) {
        TextForm form = TextForm.of(type, ZoneOffset.UTC);
        return (parser, out) -> {
            parser.loadScalar();
            form.parse(parser.scalar(), parser.scalarStart(), parser.scalarLength(), out);
        };
    }

    /** For types in which a bare number would have no clear meaning. */
    static ValueReader ofString(SqlType type) {
        ValueReader scalar = ofAnyScalar(type);
        return (parser, out) -> {
            parser.expect(JsonToken.VALUE_STRING, "a string");
            scalar.read(parser, out);
        };
    }

    static ValueReader ofBase64() {
        return (parser, out) -> {
            parser.expect(JsonToken.VALUE_STRING, "a string");
            parser.loadScalar();
            try {
                ByteBuffer decoded = Base64.getDecoder()
                        .decode(ByteBuffer.wrap(parser.scalar(), parser.scalarStart(), parser.scalarLength()));
                out.startBytes().append(decoded.array(), decoded.arrayOffset(), decoded.remaining());
            } catch (IllegalArgumentException e) {
                throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "it is not base64");
            }
        };
    }

    static ValueReader ofJsonb() {
        JsonbWriter writer = new JsonbWriter();
        return (parser, out) -> writer.reset().add(parser).finish(out.startBytes());
    }

    /** The text is that of the value as {@code jsonb}, not the record's own. */
static ValueReader ofJson() {
ValueReader jsonb = ofJsonb();
TextForm form = TextForm.of(SqlType.JSONB, ZoneOffset.UTC);
Cell parsed = new Cell();
return (parser, out) -> { jsonb.read(parser, parsed); form.format(parsed, out.startBytes()); };
}

static ValueReader ofArray(SqlType elementType, ValueReader elements) {
        ArrayWriter writer = new ArrayWriter(elementType);
        Cell element = new Cell();
        return (parser, out) -> {
            parser.expect(JsonToken.START_ARRAY, "an array");
            Bytes array = out.startBytes();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.readOrNull(parser, element);
                writer.add(element, array);
            }
        };
    }
}
