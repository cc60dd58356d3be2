package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.ArrayWriter;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Utf8;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Arrays, as in <code>{1,NULL,"a b"}</code>. */
final class ArrayText implements TextForm {
    private static final Pattern BOUNDS = Pattern.compile("\\[(?:([+-]?\\d{1,9}):)?([+-]?\\d{1,9})]\\s*(\\[.*)?=\\s*");

    private final Members<TextForm> elements;
    private final Bytes element = new Bytes();

    ArrayText(SqlType type, ZoneId zone) {
        elements = new Members<>(type, member -> TextForm.of(member, zone));
    }

    /** Appends a member in quotes if it is empty or has white space or one of the {@code special} characters. */
    static void appendMember(Bytes member, String special, boolean doubling, Bytes out) {
        boolean plain = !member.isEmpty();
        for (int at = 0; plain && at < member.length(); at++) {
            plain = !Ascii.isSpace(member.byteAt(at)) && special.indexOf(member.byteAt(at)) < 0;
        }
        if (plain) {
            out.append(member);
            return;
        }
        out.appendByte('"');
        for (int at = 0; at < member.length(); at++) {
            byte next = member.byteAt(at);
            if (next == '"' || next == '\\') {
                out.appendByte(doubling ? next : '\\');
            }
            out.appendByte(next);
        }
        out.appendByte('"');
    }

    @Override
    public void format(Cell value, Bytes out) {
        out.appendByte('{');
        for (elements.reset(value.bytes()); elements.next(); ) {
            if (elements.index() > 0) {
                out.appendByte(',');
            }
            if (elements.value().isNull()) {
                out.appendUtf8("NULL");
                continue;
            }
            elements.form().format(elements.value(), element.clear());
            if (spellsNull()) {
                out.appendByte('"').append(element).appendByte('"');
            } else {
                appendMember(element, "{},\"\\", false, out);
            }
        }
        out.appendByte('}');
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        Utf8.validate(text, offset, length);
        Literal literal = new Literal(text, offset, length);
        long declared = literal.readOpening();
        // As in PostgreSQL, a fault of the whole is reported before a fault of an element.
        int first = literal.at;
        int count = 0;
        for (; literal.readElement(count == 0, element); count++) {}
        if (Ascii.skipSpaces(text, literal.at, offset + length) < offset + length) {
            throw literal.malformed("Junk after closing right brace.");
        }
        if (declared >= 0 && declared != count) {
            throw literal.malformed("Specified array dimensions do not match array contents.");
        }
        Bytes stored = out.startBytes();
        literal.at = first;
        for (int i = 0; literal.readElement(i == 0, element); i++) {
            if (!literal.escaped && spellsNull()) {
                elements.value().setNull();
            } else {
                elements.form().parse(element.array(), 0, element.length(), elements.value());
            }
            elements.appendTo(stored);
        }
    }

    private boolean spellsNull() {
        return Ascii.matches(element.array(), 0, element.length(), "null");
    }

    /** A position in the text of an array. */
    private static final class Literal {
        private final byte[] text;
        private final int start;
        private final int end;
        private int at;

        /** Whether the last element had quotes or a backslash. */
        private boolean escaped;

        Literal(byte[] text, int offset, int length) {
            this.text = text;
            this.start = offset;
            this.end = offset + length;
        }

        /** Moves past the opening brace, and returns the length that was declared before it, or -1. */
        long readOpening() {
            int first = Ascii.skipSpaces(text, start, end);
            at = first;
            while (at < end && text[at] != '{') {
                at++;
            }
            if (at == first && at < end) {
                at++;
                return -1;
            }
            Matcher bounds = BOUNDS.matcher(Utf8.decode(text, first, at - first));
            if (at++ == end || !bounds.matches()) {
                throw malformed("Array value must start with \"{\" or dimension information.");
            }
            if (bounds.group(3) != null) {
                throw ArrayWriter.multidimensional();
            }
            if (bounds.group(1) != null && Integer.parseInt(bounds.group(1)) != 1) {
                throw ArrayWriter.otherLowerBound();
            }
            return Math.max(0, Integer.parseInt(bounds.group(2)));
        }

        /** Reads the next element, or moves past the closing brace and returns false. */
        boolean readElement(boolean first, Bytes element) {
            if (peek() == '}') {
                at++;
                return false;
            }
            if (!first && text[at++] != ',') {
                throw malformed("Unexpected array element.");
            }
            escaped = peek() == '"';
            if (escaped) {
                readQuoted(element.clear());
            } else if (first && peek() == '{') {
                throw ArrayWriter.multidimensional();
            } else {
                readPlain(element.clear());
            }
            return true;
        }

        private void readQuoted(Bytes element) {
            at++;
            for (byte next = take(); next != '"'; next = take()) {
                element.appendByte(next == '\\' ? take() : next);
            }
        }

        private void readPlain(Bytes element) {
            int kept = 0;
            for (byte next = take(); next != ',' && next != '}'; next = take()) {
                if (next == '"' || next == '{') {
                    throw malformed(next == '"' ? "Unexpected array element." : "Unexpected \"{\" character.");
                }
                escaped |= next == '\\';
                element.appendByte(next == '\\' ? take() : next);
                kept = Ascii.isSpace(next) ? kept : element.length();
            }
            at--;
            if (kept == 0) {
                throw malformed("Unexpected \"" + (char) text[at] + "\" character.");
            }
            element.truncate(kept);
        }

        /** Moves to the next character that is not white space, and returns it. */
        private byte peek() {
            at = Ascii.skipSpaces(text, at, end);
            byte next = take();
            at--;
            return next;
        }

        private byte take() {
            if (at == end) {
                throw malformed("Unexpected end of input.");
            }
            return text[at++];
        }

        SqlException malformed(String detail) {
            return new SqlException(
                            SqlState.INVALID_TEXT_REPRESENTATION,
                            "malformed array literal: \"" + Utf8.decode(text, start, end - start) + "\"")
                    .withDetail(detail);
        }
    }
}
