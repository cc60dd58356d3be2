package io.frazil.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.session.CopyFormat;
import io.frazil.core.session.CopyInput;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads COPY's text and CSV formats. It also passes over a byte-order mark, and blank lines at the end. */
final class DelimitedReader implements RowReader {
    private static final int NO_COLUMN = -1;
    private static final int MOST_BYTES_SHOWN = 100;

    private final CopyInput input;
    private final CopyFormat format;
    private final CopyData data;
    private final CopyLines lines;
    private final TextForm[] forms;
    private final byte[] nullText;
    private final boolean[] forcedNull;
    private final boolean[] forcedNotNull;
    private final @Nullable CharsetDecoder decoder;
    private final Bytes text = new Bytes();
    private final Cell value = new Cell();
    private int column = NO_COLUMN;

    DelimitedReader(CopyInput input, CopyData data) {
        this.input = input;
        this.data = data;
        format = input.format();
        forms = input.columns().stream()
                .map(field -> TextForm.of(field.type(), input.zone()))
                .toArray(TextForm[]::new);
        lines = new CopyLines(data, format, forms.length);
        nullText = format.nullText().getBytes(input.encoding());
        forcedNull = new boolean[forms.length];
        forcedNotNull = new boolean[forms.length];
        input.forcedNull().forEach(index -> forcedNull[index] = true);
        input.forcedNotNull().forEach(index -> forcedNotNull[index] = true);
        decoder = input.encoding().equals(UTF_8) ? null : input.encoding().newDecoder();
    }

    @Override
    public boolean read(Batch target) {
        if ((lines.number() == 0 && !readStart()) || !nextLine()) {
            return false;
        }
        if (lines.length() == 0 && forms.length != 1) {
            return readBlankLine();
        }
        if (lines.fields() > forms.length) {
            throw CopyData.malformed("extra data after last expected column");
        }
        if (lines.fields() == 1 && forms.length > 1) {
            throw missing(1)
                    .withHint("The line has no delimiter. If the file uses another, declare it with DELIMITER.");
        }
        for (int field = 0; field < forms.length; field++) {
            if (field == lines.fields()) {
                throw missing(field);
            }
            target.column(field).append(readValue(field));
        }
        return true;
    }

    /** Returns whether there may be rows. */
    private boolean readStart() {
        int first = data.peek(0);
        if (first == 0xef && data.peek(1) == 0xbb && data.peek(2) == 0xbf) {
            if (decoder != null) {
                throw CopyData.malformed(
                        "the data starts with UTF-8's byte-order mark, but another ENCODING is declared");
            }
            data.skip(3);
        } else if ((first == 0xff && data.peek(1) == 0xfe) || (first == 0xfe && data.peek(1) == 0xff)) {
            throw new SqlException(
                            SqlState.CHARACTER_NOT_IN_REPERTOIRE, "the data is in UTF-16, which COPY cannot read")
                    .withHint("Save the file as UTF-8.");
        }
        if (!format.header()) {
            return true;
        }
        boolean found = nextLine();
        if (input.matchesHeader()) {
            if (!found) {
                throw CopyData.malformed("the data is empty, and so has no header line");
            }
            matchHeader();
        }
        return found;
    }

    private boolean nextLine() {
        if (!lines.next()) {
            return false;
        }
        if (decoder == null) {
            try {
                Utf8.validate(lines.array(), lines.offset(), lines.length());
            } catch (SqlException e) {
                throw e.withHint("If the file is not in UTF-8, declare its encoding, as in ENCODING 'WIN1252'.");
            }
        }
        return true;
    }

    private void matchHeader() {
        if (lines.fields() != forms.length) {
            throw CopyData.malformed(
                    "wrong number of fields in header line: got " + lines.fields() + ", expected " + forms.length);
        }
        for (int field = 0; field < forms.length; field++) {
            String expected = input.columns().get(field).name();
            String found = decode(field).toString();
            if (!found.equals(expected)) {
                throw CopyData.malformed("column name mismatch in header line field " + (field + 1) + ": got \"" + found
                        + "\", expected \"" + expected + "\"");
            }
        }
    }

    /** A blank line is a row of a table without columns, and otherwise allowed only at the end. */
    private boolean readBlankLine() {
        if (forms.length == 0) {
            return true;
        }
        SqlException blank = located(missing(1).withHint("The line is blank."));
        while (lines.next()) {
            if (lines.length() > 0) {
                throw blank;
            }
        }
        return false;
    }

    private Cell readValue(int field) {
        byte[] line = lines.array();
        int start = lines.start(field);
        int end = lines.end(field);
        if (isNullText(line, start, end) && !forcedNotNull[field]) {
            return value.setNull();
        }
        column = field;
        if (lines.isEscaped(field) || decoder != null) {
            decode(field);
            if (forcedNull[field] && lines.isEscaped(field) && isNullText(text.array(), 0, text.length())) {
                value.setNull();
            } else {
                forms[field].parse(text.array(), 0, text.length(), value);
            }
        } else {
            forms[field].parse(line, start, end - start, value);
        }
        column = NO_COLUMN;
        return value;
    }

    private boolean isNullText(byte[] bytes, int start, int end) {
        return end - start == nullText.length && Arrays.equals(bytes, start, end, nullText, 0, nullText.length);
    }

    /** The field's value, in UTF-8. */
    private Bytes decode(int field) {
        CopyEscapes.undo(format, lines.array(), lines.start(field), lines.end(field), text);
        if (decoder != null) {
            try {
                String decoded = decoder.decode(ByteBuffer.wrap(text.array(), 0, text.length()))
                        .toString();
                text.clear().appendUtf8(decoded);
            } catch (CharacterCodingException e) {
                throw new SqlException(
                        SqlState.UNTRANSLATABLE_CHARACTER, "a byte is no character of encoding " + input.encoding(), e);
            }
        }
        Utf8.validate(text.array(), 0, text.length());
        return text;
    }

    private SqlException missing(int field) {
        return CopyData.malformed(
                "missing data for column \"" + input.columns().get(field).name() + "\"");
    }

    @Override
    public long line() {
        return Math.max(1, lines.number());
    }

    @Override
    public SqlException located(SqlException error) {
        if (column != NO_COLUMN) {
            CopyEscapes.undo(format, lines.array(), lines.start(column), lines.end(column), text);
            String name = input.columns().get(column).name();
            return input.locate(error, line(), ", column " + name + shown(text.array(), 0, text.length()));
        }
        return input.locate(
                error, line(), lines.length() == 0 ? "" : shown(lines.array(), lines.offset(), lines.length()));
    }

    private String shown(byte[] bytes, int offset, int length) {
        String start = new String(bytes, offset, Math.min(length, MOST_BYTES_SHOWN), input.encoding());
        return ": \"" + start + (length > MOST_BYTES_SHOWN ? "...\"" : "\"");
    }
}
