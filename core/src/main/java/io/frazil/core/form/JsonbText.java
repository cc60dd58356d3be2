package io.frazil.core.form;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.JsonbPrinter;
import io.frazil.core.value.JsonbWriter;
import io.frazil.core.value.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;

/** JSON text. */
final class JsonbText implements TextForm {
    /** The limits are the writer's, which has its own errors for them. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Bytes.MAX_LENGTH)
                    .maxStringLength(Bytes.MAX_LENGTH)
                    .maxNameLength(Bytes.MAX_LENGTH)
                    .build())
            .build();

    private final Jsonb view = new Jsonb();
    private final JsonbPrinter printer = new JsonbPrinter();
    private final JsonbWriter writer = new JsonbWriter();

    @Override
    public void format(Cell value, Bytes out) {
        printer.print(view.reset(value.bytes()), out);
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        Utf8.validate(text, offset, length);
        try (JsonParser parser = JSON.createParser(text, offset, length)) {
            if (parser.nextToken() == null) {
                throw invalid("The input string ended unexpectedly.");
            }
            writer.reset().add(parser);
            if (parser.nextToken() != null) {
                throw invalid("Expected end of input, but found \"" + parser.getText() + "\".");
            }
        } catch (JsonProcessingException e) {
            throw invalid(e.getOriginalMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        writer.finish(out.startBytes());
    }

    private static SqlException invalid(String detail) {
        return new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json")
                .withDetail(detail);
    }
}
