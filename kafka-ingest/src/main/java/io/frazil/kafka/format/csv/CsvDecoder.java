package io.frazil.kafka.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.core.value.JsonbWriter;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Format;
import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.value.EpochUnit;
import io.frazil.kafka.format.value.TextParser;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads one row from each record: by position or, if the record starts with a header, by name. */
final class CsvDecoder implements Format.Decoder {
    private final FieldValues target;
    private final Rows rows;
    private final boolean mayHaveHeader;
    private final int requiredFields;
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final @Nullable TextParser[] parsers;
    private final JsonbWriter json = new JsonbWriter();

    /** A row may lack the fields after the first {@code requiredFields}, whose columns were added later. */
    CsvDecoder(FieldValues target, Rows rows, boolean mayHaveHeader, int requiredFields, EpochUnit unit) {
        this.target = target;
        this.rows = rows;
        this.mayHaveHeader = mayHaveHeader;
        this.requiredFields = requiredFields;
        List<Field> fields = target.fields();
        fields.forEach(field -> names.add(field.name()));
        parsers = new TextParser[fields.size()];
        for (int field = 0; field < parsers.length; field++) {
            parsers[field] =
                    target.isWanted(field) ? TextParser.of(fields.get(field).type(), unit) : null;
        }
    }

    @Override
    public @Nullable String decode(byte[] value, int start, int length) {
        try {
            read(rows.split(value, start, length));
            return null;
        } catch (Malformed malformed) {
            return "the value " + malformed.getMessage();
        }
    }

    /** The row is an array of strings and nulls. */
    @Override
    public void decodeWhole(byte[] value, int start, int length, Cell out) {
        List<List<@Nullable String>> found = rows.split(value, start, length);
        json.reset().startArray();
        for (String field : found.get(found.size() - 1)) {
            if (field == null) {
                json.addNull();
            } else {
                json.addString(Bytes.ofUtf8(field));
            }
        }
        json.end().finish(out.startBytes());
    }

    private void read(List<List<@Nullable String>> found) {
        if (found.isEmpty()) {
            throw new Malformed("is empty");
        }
        boolean hasHeader = mayHaveHeader && isHeader(found.get(0));
        if (found.size() > (hasHeader ? 2 : 1)) {
            throw new Malformed("has more than one row");
        }
        if (hasHeader && found.size() == 1) {
            throw new Malformed("is a header and no row; rows in other records fill the columns by position");
        }
        List<@Nullable String> row = found.get(found.size() - 1);
        target.clear();
        if (hasHeader) {
            List<String> header = found.get(0).stream().map(CsvDecoder::nameIn).toList();
            checkCount(row, header.size(), header.size());
            for (int field = 0; field < parsers.length; field++) {
                fill(field, row, target.findAmong(header, field));
            }
        } else {
            checkCount(row, requiredFields, parsers.length);
            for (int field = 0; field < parsers.length; field++) {
                fill(field, row, field);
            }
        }
    }

    /** A header names all the columns that the source was created with. */
    private boolean isHeader(List<@Nullable String> row) {
        int named = 0;
        for (String field : row) {
            named += names.contains(nameIn(field)) ? 1 : 0;
        }
        return named >= Math.max(requiredFields, 1);
    }

    private static String nameIn(@Nullable String field) {
        return field == null ? "" : field.strip();
    }

    /** Empty fields at the end, as a trailing delimiter leaves, are not too many. */
    private static void checkCount(List<@Nullable String> row, int least, int most) {
        int count = row.size();
        while (count > most && row.get(count - 1) == null) {
            count--;
        }
        if (count < least || count > most) {
            throw new Malformed("has " + count + (count == 1 ? " field" : " fields") + " where "
                    + (count < least ? least : most) + " are expected"
                    + (count == 1 ? "; is the option \"delimiter\" right?" : ""));
        }
    }

    private void fill(int field, List<@Nullable String> row, int index) {
        TextParser parser = parsers[field];
        if (parser == null || index < 0 || index >= row.size()) {
            return;
        }
        String text = row.get(index);
        try {
            if (text != null && !(text.isBlank() && isNullIfBlank(field))) {
                byte[] bytes = text.getBytes(UTF_8);
                parser.parse(bytes, 0, bytes.length, target.cell(field));
            }
            target.setProblem(field, null);
        } catch (SqlException e) {
            target.setProblem(field, FieldValues.describe("\"" + FieldValues.shorten(String.valueOf(text)) + "\"", e));
        }
    }

    /** Writers that quote every field write a missing number as an empty string. */
    private boolean isNullIfBlank(int field) {
        return switch (target.fields().get(field).type().kind()) {
            case TEXT, VARCHAR, BPCHAR, BYTEA -> false;
            default -> true;
        };
    }
}
