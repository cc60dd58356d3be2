package io.frazil.kafka.format.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Reads one record after another, and decides which are malformed. */
final class JsonDecoder implements Format.Decoder {
    /** A parser remembers every name that it has seen, so it is replaced after this much input. */
    private static final long BYTES_PER_PARSER = 16 << 20;

    private final ObjectReader fields;
    private final ValueReader whole = ValueReader.ofJsonb();
    private RecordParser parser = new RecordParser();
    private long bytesParsed;

    JsonDecoder(ObjectReader fields) {
        this.fields = fields;
    }

    @Override
    public @Nullable String decode(byte[] value, int start, int length) {
        try {
            Utf8.validate(value, start, length);
        } catch (SqlException e) {
            return "the value is not UTF-8 text: " + e.getMessage();
        }
        try {
            JsonToken first = open(value, start, length);
            if (first != JsonToken.START_OBJECT) {
                return first == null ? "the value is empty" : "the value is not a JSON object";
            }
            fields.read(parser);
            return parser.isAtEnd() ? null : "the value has more after its JSON object";
        } catch (JsonProcessingException e) {
            parser = new RecordParser();
            return describe(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void decodeWhole(byte[] value, int start, int length, Cell out) {
        try {
            open(value, start, length);
            whole.read(parser, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable JsonToken open(byte[] value, int start, int length) throws IOException {
        bytesParsed += length;
        if (bytesParsed > BYTES_PER_PARSER || parser.depth() > 0) {
            parser = new RecordParser();
            bytesParsed = 0;
        }
        parser.pointAt(value, start, length);
        return parser.isAtEnd() ? null : parser.nextToken();
    }

    /** Jackson's messages go on to name its own settings and to count lines across records; that part is left out. */
    private static String describe(JsonProcessingException failure) {
        if (failure instanceof StreamConstraintsException) {
            return "the value is nested more than " + RecordParser.MAX_DEPTH + " levels deep";
        }
        if (failure instanceof JsonEOFException) {
            return "the value is not valid JSON: it ends too soon";
        }
        return "the value is not valid JSON: "
                + failure.getOriginalMessage().replaceFirst("(?s)(: enable `| \\(for \\w+ starting| \\(not recognized).*", "");
    }
}
