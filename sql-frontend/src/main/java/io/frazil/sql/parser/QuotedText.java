package io.frazil.sql.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/** Reads the quoted tokens. Each method starts at the opening quote of a token that began at {@code start}. */
final class QuotedText {
    private static final String UESCAPE = "uescape";

    private final SourceText text;

    QuotedText(SourceText text) {
        this.text = text;
    }

    String string(int start) {
        String value = between("'", "quoted string", start);
        if (!continues()) {
            return value;
        }
        StringBuilder joined = new StringBuilder(value);
        do {
            joined.append(between("'", "quoted string", start));
        } while (continues());
        return joined.toString();
    }

    String identifier(int start) {
        String name = between("\"", "quoted identifier", start);
        if (name.isEmpty()) {
            throw text.error("zero-length delimited identifier", start);
        }
        return name;
    }

    /** The text up to the closing quote, in which a doubled quote stands for one. */
    private String between(String quote, String what, int start) {
        int from = text.index() + 1;
        boolean doubled = false;
        while (true) {
            text.skip(1);
            int distance = text.distanceTo(quote);
            if (distance < 0) {
                throw text.unterminated(what, start);
            }
            text.skip(distance);
            if (text.peek(1) != quote.charAt(0)) {
                String value = text.since(from);
                text.skip(1);
                return doubled ? value.replace(quote + quote, quote) : value;
            }
            doubled = true;
            text.skip(1);
        }
    }

    /** Moves to the next quote if only space with a line break comes before it: such strings are one. */
    private boolean continues() {
        boolean lineBreak = false;
        boolean inComment = false;
        for (int ahead = 0; text.peek(ahead) != '\0'; ahead++) {
            char c = text.peek(ahead);
            if (c == '\n' || c == '\r') {
                lineBreak = true;
                inComment = false;
            } else if (c == '-' && text.peek(ahead + 1) == '-') {
                inComment = true;
            } else if (!inComment && !SourceText.isSpace(c)) {
                boolean continued = lineBreak && c == '\'';
                text.skip(continued ? ahead : 0);
                return continued;
            }
        }
        return false;
    }

    String dollar(int start) {
        text.skip(1);
        while (SourceText.isLetter(text.peek(0)) || SourceText.isDigit(text.peek(0))) {
            text.skip(1);
        }
        if (text.peek(0) != '$') {
            throw text.error("syntax error", start);
        }
        text.skip(1);
        String tag = text.since(start);
        int from = text.index();
        int distance = text.distanceTo(tag);
        if (distance < 0) {
            throw text.unterminated("dollar-quoted string", start);
        }
        text.skip(distance);
        String value = text.since(from);
        text.skip(tag.length());
        return value;
    }

    /** An {@code E'…'} string. Its escapes can spell single bytes, so it is gathered as UTF-8. */
    String escapeString(int start) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StringBuilder pending = new StringBuilder();
        text.skip(1);
        while (true) {
            if (text.atEnd()) {
                throw text.unterminated("quoted string", start);
            }
            char c = text.take();
            if (c == '\\' && !text.atEnd()) {
                escape(pending, bytes, start);
            } else if (c != '\'') {
                pending.append(c);
            } else if (text.peek(0) == '\'') {
                pending.append(text.take());
            } else if (continues()) {
                text.skip(1);
            } else {
                flush(pending, bytes, start);
                return decode(bytes.toByteArray());
            }
        }
    }

    private void escape(StringBuilder pending, ByteArrayOutputStream bytes, int start) {
        char c = text.peek(0);
        boolean hexadecimal = c == 'x' && HexFormat.isHexDigit(text.peek(1));
        if (hexadecimal || (c >= '0' && c <= '7')) {
            flush(pending, bytes, start);
            text.skip(hexadecimal ? 1 : 0);
            bytes.write(Integer.parseInt(digits(hexadecimal ? 2 : 3, hexadecimal), hexadecimal ? 16 : 8));
        } else if (c == 'u' || c == 'U') {
            text.skip(1);
            int length = c == 'u' ? 4 : 8;
            String digits = digits(length, true);
            if (digits.length() < length) {
                throw new SqlException(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid Unicode escape")
                        .withHint("Unicode escapes must be \\uXXXX or \\UXXXXXXXX.")
                        .at(text.position(start));
            }
            pending.appendCodePoint(codePoint(digits, start));
        } else {
            int control = "bfnrt".indexOf(text.take());
            pending.append(control < 0 ? c : "\b\f\n\r\t".charAt(control));
        }
    }

    private String digits(int most, boolean hexadecimal) {
        int from = text.index();
        while (text.index() - from < most
                && (hexadecimal ? HexFormat.isHexDigit(text.peek(0)) : (text.peek(0) >= '0' && text.peek(0) <= '7'))) {
            text.skip(1);
        }
        return text.since(from);
    }

    private void flush(StringBuilder pending, ByteArrayOutputStream bytes, int start) {
        bytes.writeBytes(paired(pending, start).getBytes(UTF_8));
        pending.setLength(0);
    }

    private static String decode(byte[] bytes) {
        String invalid = "invalid byte sequence for encoding \"UTF8\"";
        try {
            String value = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            if (value.indexOf('\0') >= 0) {
                throw new SqlException(SqlState.CHARACTER_NOT_IN_REPERTOIRE, invalid + ": 0x00");
            }
            return value;
        } catch (CharacterCodingException e) {
            throw new SqlException(SqlState.CHARACTER_NOT_IN_REPERTOIRE, invalid, e);
        }
    }

    /** Resolves the escapes of a {@code U&} string or identifier that has just been read, and reads its UESCAPE. */
    String unicode(String escaped, int start) {
        char escape = escapeCharacter(start);
        StringBuilder value = new StringBuilder();
        int index = 0;
        while (index < escaped.length()) {
            char c = escaped.charAt(index++);
            if (c != escape) {
                value.append(c);
            } else if (index < escaped.length() && escaped.charAt(index) == escape) {
                value.append(escaped.charAt(index++));
            } else {
                boolean wide = escaped.startsWith("+", index);
                int from = index + (wide ? 1 : 0);
                index = from + (wide ? 6 : 4);
                if (index > escaped.length()
                        || !escaped.substring(from, index).chars().allMatch(HexFormat::isHexDigit)) {
                    throw text.error("invalid Unicode escape", start)
                            .withHint("Unicode escapes must be \\XXXX or \\+XXXXXX.");
                }
                value.appendCodePoint(codePoint(escaped.substring(from, index), start));
            }
        }
        return paired(value, start);
    }

    private char escapeCharacter(int start) {
        int ahead = spaceFrom(0);
        for (int i = 0; i < UESCAPE.length(); i++) {
            if (Character.toLowerCase(text.peek(ahead++)) != UESCAPE.charAt(i)) {
                return '\\';
            }
        }
        ahead = spaceFrom(ahead);
        if (text.peek(ahead) != '\'') {
            return '\\';
        }
        text.skip(ahead);
        String chosen = string(start);
        if (chosen.length() != 1 || HexFormat.isHexDigit(chosen.charAt(0)) || "+'\" ".contains(chosen)) {
            throw text.error("invalid Unicode escape character", start);
        }
        return chosen.charAt(0);
    }

    private int spaceFrom(int from) {
        int ahead = from;
        while (SourceText.isSpace(text.peek(ahead))) {
            ahead++;
        }
        return ahead;
    }

    private int codePoint(String hexadecimal, int start) {
        long value = Long.parseLong(hexadecimal, 16);
        if (value == 0 || value > Character.MAX_CODE_POINT) {
            throw text.error("invalid Unicode escape value", start);
        }
        return (int) value;
    }

    private String paired(StringBuilder value, int start) {
        if (value.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw text.error("invalid Unicode surrogate pair", start);
        }
        return value.toString();
    }
}
