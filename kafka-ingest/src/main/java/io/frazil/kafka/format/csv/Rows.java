package io.frazil.kafka.format.csv;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.frazil.core.error.SqlException;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.Malformed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits one value after another into rows. As in COPY, an empty field is null unless it is quoted. */
final class Rows {
    /** A header, a row, and one more to show that there are too many. */
    private static final int MAX_ROWS = 3;

    private static final int MAX_FIELDS = 10_000;
    private static final CsvFactory PARSERS = CsvFactory.builder()
            .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
            .build();

    private final CsvSchema dialect;

    Rows(char delimiter) {
        dialect = CsvSchema.emptySchema().withColumnSeparator(delimiter);
    }

    /** The first few rows, without those that have no value at all if there are others. */
    List<List<@Nullable String>> split(byte[] value, int start, int length) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        List<@Nullable String> blank = null;
        try (CsvParser parser = PARSERS.createParser(textOf(value, start, length))) {
            parser.setSchema(dialect);
            while (rows.size() < MAX_ROWS && parser.nextToken() == JsonToken.START_ARRAY) {
                List<@Nullable String> row = readRow(parser);
                if (!isBlank(row)) {
                    rows.add(row);
                } else if (row.size() > 1) {
                    blank = row;
                }
            }
        } catch (JacksonException e) {
            throw new Malformed("is not CSV: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows.isEmpty() && blank != null ? List.of(blank) : rows;
    }

    private static String textOf(byte[] value, int start, int length) {
        try {
            Utf8.validate(value, start, length);
        } catch (SqlException e) {
            throw new Malformed("is not UTF-8 text: " + e.getMessage());
        }
        String text = Utf8.decode(value, start, length);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    private static List<@Nullable String> readRow(CsvParser parser) throws IOException {
        List<@Nullable String> row = new ArrayList<>();
        for (JsonToken token = parser.nextToken(); token != null && token.isScalarValue(); token = parser.nextToken()) {
            if (row.size() == MAX_FIELDS) {
                throw new Malformed("has more than " + MAX_FIELDS + " fields");
            }
            row.add(token == JsonToken.VALUE_NULL ? null : parser.getText());
        }
        return row;
    }

    private static boolean isBlank(List<@Nullable String> row) {
        for (String field : row) {
            if (field != null) {
                return false;
            }
        }
        return true;
    }
}
