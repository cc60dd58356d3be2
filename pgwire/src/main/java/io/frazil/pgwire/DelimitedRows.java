package io.frazil.pgwire;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.form.TextForm;
import io.frazil.core.session.CopyFormat;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import java.time.ZoneId;
import java.util.List;

/** Writes rows as the lines of COPY's text or CSV format. */
final class DelimitedRows implements RowWriter {
    /** The letters that stand for the control characters from backspace to carriage return. */
    private static final String CONTROL_LETTERS = "btnvfr";

    private static final Bytes END_OF_DATA = Bytes.ofUtf8("\\.");

    private final List<Field> columns;
    private final CopyFormat format;
    private final Replies replies;
    private final TextForm[] forms;
    private final boolean[] alwaysQuoted;
    private final Bytes nullText;
    private final Cell value = new Cell();
    private final Bytes text = new Bytes();

    DelimitedRows(List<Field> columns, CopyFormat format, ZoneId zone, Replies replies) {
        this.columns = columns;
        this.format = format;
        this.replies = replies;
        forms = columns.stream().map(column -> TextForm.of(column.type(), zone)).toArray(TextForm[]::new);
        alwaysQuoted = new boolean[forms.length];
        format.quoted().forEach(column -> alwaysQuoted[column] = true);
        nullText = Bytes.ofUtf8(format.nullText());
    }

    void writeHeader() {
        Bytes out = replies.beginCopyData();
        for (int i = 0; i < forms.length; i++) {
            text.clear().appendUtf8(columns.get(i).name());
            appendText(false, delimit(i, out));
        }
        endLine(out);
    }

    @Override
    public void write(Batch batch, int row) {
        Bytes out = replies.beginCopyData();
        for (int i = 0; i < forms.length; i++) {
            delimit(i, out);
            if (batch.column(i).isNull(row)) {
                out.append(nullText);
            } else {
                forms[i].format(batch.column(i).get(row, value), text.clear());
                appendText(alwaysQuoted[i], out);
            }
        }
        endLine(out);
    }

    private Bytes delimit(int column, Bytes out) {
        return column == 0 ? out : out.appendByte(format.delimiter());
    }

    private void endLine(Bytes out) {
        out.appendByte('\n');
        replies.endData();
    }

    private void appendText(boolean quoted, Bytes out) {
        if (format.kind() == CopyFormat.Kind.TEXT) {
            appendEscaped(out);
        } else if (quoted || needsQuotes()) {
            appendQuoted(out);
        } else {
            out.append(text);
        }
    }

    private void appendEscaped(Bytes out) {
        for (int i = 0; i < text.length(); i++) {
            byte next = text.byteAt(i);
            if (next >= '\b' && next <= '\r') {
                out.appendByte('\\').appendByte(CONTROL_LETTERS.charAt(next - '\b'));
            } else if (next == '\\' || next == format.delimiter()) {
                out.appendByte('\\').appendByte(next);
            } else {
                out.appendByte(next);
            }
        }
    }

    private boolean needsQuotes() {
        for (int i = 0; i < text.length(); i++) {
            byte next = text.byteAt(i);
            if (next == format.delimiter() || next == format.quote() || next == '\n' || next == '\r') {
                return true;
            }
        }
        return text.contentEquals(nullText) || (forms.length == 1 && text.contentEquals(END_OF_DATA));
    }

    private void appendQuoted(Bytes out) {
        out.appendByte(format.quote());
        for (int i = 0; i < text.length(); i++) {
            byte next = text.byteAt(i);
            if (next == format.quote() || next == format.escape()) {
                out.appendByte(format.escape());
            }
            out.appendByte(next);
        }
        out.appendByte(format.quote());
    }
}
