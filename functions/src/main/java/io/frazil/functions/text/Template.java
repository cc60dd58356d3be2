package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import java.time.ZoneOffset;

/** One pass over the template of {@code format}, whose specifiers are {@code %[position$][-][width]type}. */
final class Template {
    private static final int NEXT = 0;
    private static final String PERCENT_HINT = "For a single \"%\" use \"%%\".";

    private final Bytes template;
    private final Cell[] values;
    /** The form of the template, then that of each value. */
    private final TextForm[] forms;

    private int at;
    private int lastUsed;

    Template(Bytes template, Cell[] values, TextForm[] forms) {
        this.template = template;
        this.values = values;
        this.forms = forms;
    }

    void fill(Bytes out) {
        while (at < template.length()) {
            byte next = template.byteAt(at++);
            if (next != '%' || skip('%')) {
                out.appendByte(next);
            } else {
                fillSpecifier(out);
            }
        }
    }

    private void fillSpecifier(Bytes out) {
        int position = readPosition();
        boolean flushLeft = false;
        while (skip('-')) {
            flushLeft = true;
        }
        long width = skip('*') ? widthFromValue() : readNumber();
        byte type = peek();
        if (type != 's' && type != 'I' && type != 'L') {
            String shown = Character.toString(Unit.codePointAt(template, at));
            throw invalid("unrecognized format() type specifier \"" + shown + "\"")
                    .withHint(PERCENT_HINT);
        }
        at++;
        Bytes text = render(type, use(position));
        boolean padsAfter = flushLeft || width < 0;
        long padding = Math.abs(width) - Unit.CODE_POINT.count(text);
        Rewriting.repeat(Bytes.ofUtf8(" "), padding, padsAfter ? out.append(text) : out);
        if (!padsAfter) {
            out.append(text);
        }
    }

    private Bytes render(byte type, int position) {
        Cell value = values[position - 1];
        if (value.isNull()) {
            if (type == 'I') {
                throw new SqlException(
                        SqlState.NULL_VALUE_NOT_ALLOWED, "null values cannot be formatted as an SQL identifier");
            }
            return Bytes.ofUtf8(type == 'L' ? "NULL" : "");
        }
        Bytes text = new Bytes();
        forms[position].format(value, text);
        if (type == 's') {
            return text;
        }
        Bytes quoted = new Bytes();
        if (type == 'I') {
            Quoting.quoteIdentifier(text, quoted);
        } else {
            Quoting.quoteLiteral(text, quoted);
        }
        return quoted;
    }

    private long widthFromValue() {
        int position = readPosition();
        if (position == NEXT && Ascii.isDigit(peek())) {
            throw invalid("width argument position must be ended by \"$\"");
        }
        Bytes text = render((byte) 's', use(position));
        return values[lastUsed - 1].isNull()
                ? 0
                : TextForm.parse(SqlType.INT4, text.toString(), ZoneOffset.UTC)
                        .toCell()
                        .getLong();
    }

    /** Reads {@code n$} if it is there, and otherwise nothing. */
    private int readPosition() {
        int start = at;
        int position = readNumber();
        if (at == start || !skip('$')) {
            at = start;
            return NEXT;
        }
        if (position == 0) {
            throw invalid("format specifies argument 0, but arguments are numbered from 1");
        }
        return position;
    }

    private int readNumber() {
        long number = 0;
        for (; Ascii.isDigit(peek()); at++) {
            number = number * 10 + (peek() - '0');
            if (number > Integer.MAX_VALUE) {
                throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "number is out of range");
            }
        }
        return (int) number;
    }

    private int use(int position) {
        lastUsed = position == NEXT ? lastUsed + 1 : position;
        if (lastUsed > values.length) {
            throw invalid("too few arguments for format()");
        }
        return lastUsed;
    }

    private boolean skip(char expected) {
        boolean found = peek() == expected;
        at += found ? 1 : 0;
        return found;
    }

    private byte peek() {
        if (at == template.length()) {
            throw invalid("unterminated format() type specifier").withHint(PERCENT_HINT);
        }
        return template.byteAt(at);
    }

    private static SqlException invalid(String message) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
