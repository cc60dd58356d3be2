package io.frazil.kafka.format.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Jsonb;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.Malformed;
import java.util.Arrays;

/**
 * Walks the JSON of one record after another, strictly by RFC 8259, and throws {@link Malformed} at the first byte
 * that breaks it. A value that is well formed but is not what its reader needs raises a {@link SqlException}.
 */
final class JsonScanner {
    /** What {@link #passPlainInteger} gives for any other value. */
    static final long NOT_PLAIN = Long.MIN_VALUE;

    private static final int MAX_DEPTH = Jsonb.MAX_DEPTH;
    private static final int MAX_PLAIN_DIGITS = 18;
    private static final int MAX_QUOTED_CHARACTERS = 80;
    private static final long ONES = 0x0101010101010101L;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    private final Bytes unescaped = new Bytes();
    private byte[] input = {};
    private int start;
    private int at;
    private int end;
    private int depth;
    private byte[] scalar = input;
    private int scalarStart;
    private int scalarLength;

    /** Turns to a record, past its byte-order mark if it has one. */
    void pointAt(byte[] record, int offset, int length) {
        input = record;
        start = offset;
        end = offset + length;
        depth = 0;
        int marked = offset + BYTE_ORDER_MARK.length;
        boolean hasMark = marked <= end
                && record[offset] < 0
                && Arrays.equals(record, offset, marked, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
        at = hasMark ? marked : offset;
    }

    /** Passes white space, and returns whether nothing else is left. */
    boolean isAtEnd() {
        while (at < end && (input[at] == ' ' || input[at] == '\n' || input[at] == '\r' || input[at] == '\t')) {
            at++;
        }
        return at == end;
    }

    /** Passes white space, and returns the byte after it. */
    byte peek() {
        if ((at == end || input[at] <= ' ') && isAtEnd()) {
            throw unexpected("more");
        }
        return input[at];
    }

    int position() {
        return at;
    }

    /** Goes back to the {@link #position} of the scalar that has just been passed. */
    void goBack(int position) {
        at = position;
    }

    /** How many objects and arrays are open. */
    int depth() {
        return depth;
    }

    /** Goes back to the start of a value, passes all of it, and returns its JSON, shortened for a message. */
    String quoteValue(int position, int valueDepth) {
        at = position;
        depth = valueDepth;
        peek();
        int first = at;
        skipValue();
        int last = Math.min(at, Utf8.skip(input, first, at, MAX_QUOTED_CHARACTERS));
        return Utf8.decode(input, first, last - first) + (last < at ? "..." : "");
    }

    /** Refuses the next value unless it starts with {@code first}. */
    void expect(char first, String description) {
        if (peek() != first) {
            throw new SqlException(SqlState.DATATYPE_MISMATCH, description + " is expected");
        }
    }

    /** Enters the object or array that {@link #peek} has shown, and returns whether it has a first item. */
    boolean enter(char closing) {
        if (++depth > MAX_DEPTH) {
            throw new Malformed("is nested more than " + MAX_DEPTH + " levels deep");
        }
        at++;
        return peek() != closing || hasAnother(closing);
    }

    /** After an item, passes the comma before the next, or else leaves the object or array. */
    boolean hasAnother(char closing) {
        byte next = peek();
        if (next == closing) {
            depth--;
        } else if (next != ',') {
            throw unexpected("',' or '" + closing + "'");
        }
        at++;
        return next == ',';
    }

    /** Passes a member's name and its colon, if they are spelled like this. */
    boolean passName(Spelling name) {
        peek();
        if (name.length() > end - at || !name.isAt(input, at)) {
            return false;
        }
        at += name.length();
        return true;
    }

    /** Passes a member's name and its colon, and leaves the name's JSON, with its quotes, as the {@link #scalar}. */
    void passName() {
        if (peek() != '"') {
            throw unexpected("a name in double quotes");
        }
        passWhole();
        if (peek() != ':') {
            throw unexpected("':'");
        }
        at++;
    }

    boolean passNull() {
        if (peek() != 'n') {
            return false;
        }
        passWord("null");
        return true;
    }

    /**
     * Passes a whole number of a few digits, no further from zero than {@code greatest}, and returns it. At anything
     * else it stays, and returns {@link #NOT_PLAIN}.
     */
    long passPlainInteger(long greatest) {
        int first = peek() == '-' ? at + 1 : at;
        byte[] text = input;
        int limit = Math.min(end, first + MAX_PLAIN_DIGITS);
        long value = 0;
        int next = first;
        for (; next < limit && Ascii.isDigit(text[next]); next++) {
            value = value * 10 + (text[next] - '0');
        }
        boolean isPlain = next > first
                && next < limit
                && value <= greatest
                && text[next] != '.'
                && (text[next] | ' ') != 'e'
                && (text[first] != '0' || next == first + 1);
        if (!isPlain) {
            return NOT_PLAIN;
        }
        boolean negative = first > at;
        at = next;
        return negative ? -value : value;
    }

    /** Passes a value, and leaves its text, which is valid UTF-8, as the {@link #scalar}. Refuses an object or array. */
    void loadScalar() {
        byte first = peek();
        if (first == '"') {
            loadString();
        } else if (first == '{' || first == '[') {
            throw new SqlException(SqlState.DATATYPE_MISMATCH, "a scalar is expected");
        } else {
            passWhole();
        }
    }

    /** Passes any value, and leaves its JSON as the {@link #scalar}. */
    void passWhole() {
        peek();
        int first = at;
        skipValue();
        setScalar(input, first, at - first);
    }

    byte[] scalar() {
        return scalar;
    }

    int scalarStart() {
        return scalarStart;
    }

    int scalarLength() {
        return scalarLength;
    }

    void skipValue() {
        switch (peek()) {
            case '"' -> skipString();
            case '{' -> {
                for (boolean more = enter('}'); more; more = hasAnother('}')) {
                    passName();
                    skipValue();
                }
            }
            case '[' -> {
                for (boolean more = enter(']'); more; more = hasAnother(']')) {
                    skipValue();
                }
            }
            case 't' -> passWord("true");
            case 'f' -> passWord("false");
            case 'n' -> passWord("null");
            default -> skipNumber();
        }
    }

    private void loadString() {
        int first = at + 1;
        if (skipString()) {
            Escapes.resolve(input, first, at - 1, unescaped.clear());
            setScalar(unescaped.array(), 0, unescaped.length());
        } else {
            setScalar(input, first, at - 1 - first);
        }
    }

    private void setScalar(byte[] array, int offset, int length) {
        // A store of a reference costs the collector's barrier, and this one seldom changes.
        if (scalar != array) {
            scalar = array;
        }
        scalarStart = offset;
        scalarLength = length;
    }

    /** Returns whether the string has an escape. */
    private boolean skipString() {
        at = endOfPlainText(at + 1);
        if (at < end && input[at] == '"') {
            at++;
            return false;
        }
        return skipRestOfString();
    }

    private boolean skipRestOfString() {
        boolean escaped = false;
        for (; !pass('"'); at = endOfPlainText(at)) {
            if (at < end && input[at] < 0) {
                skipBeyondAscii();
            } else if (pass('\\')) {
                escaped = true;
                int length = Escapes.length(input, at, end);
                if (length == 0) {
                    throw unexpected("an escape");
                }
                at += length;
            } else {
                throw unexpected("a character that may be in a string");
            }
        }
        return escaped;
    }

    private void skipBeyondAscii() {
        int first = at;
        while (at < end && input[at] < 0) {
            at++;
        }
        try {
            Utf8.validate(input, first, at - first);
        } catch (SqlException e) {
            throw new Malformed("is not UTF-8 text");
        }
    }

    /** Where the first quote, backslash, control or byte beyond ASCII is, or else the end of the record. */
    private int endOfPlainText(int from) {
        byte[] text = input;
        int next = from;
        for (int limit = Math.min(end, text.length - Long.BYTES); next < limit; next += Long.BYTES) {
            long stops = stopsIn(Spelling.wordAt(text, next));
            if (stops != 0) {
                return Math.min(end, next + (Long.numberOfTrailingZeros(stops) >> 3));
            }
        }
        while (next < end && text[next] >= ' ' && text[next] != '"' && text[next] != '\\') {
            next++;
        }
        return Math.min(end, next);
    }

    /** Of eight bytes, sets the high bit of the lowest that ends plain text, and of none below it. */
    private static long stopsIn(long eight) {
        long quotes = (eight ^ (ONES * '"')) - ONES;
        long backslashes = (eight ^ (ONES * '\\')) - ONES;
        long controls = eight - ONES * ' ';
        return (quotes | backslashes | controls | eight) & (ONES << 7);
    }

    private void skipNumber() {
        boolean signed = pass('-');
        if (!pass('0')) {
            skipDigits(signed ? "a digit" : "a value");
        }
        if (pass('.')) {
            skipDigits("a digit");
        }
        if (pass('e') || pass('E')) {
            if (!pass('+')) {
                pass('-');
            }
            skipDigits("a digit");
        }
    }

    private void skipDigits(String expected) {
        int first = at;
        at = Ascii.skipDigits(input, at, end);
        if (at == first) {
            throw unexpected(expected);
        }
    }

    private void passWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (!pass(word.charAt(i))) {
                throw unexpected("the rest of " + word);
            }
        }
    }

    private boolean pass(char wanted) {
        boolean found = at < end && input[at] == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private Malformed unexpected(String expected) {
        if (at == end) {
            return new Malformed("is not valid JSON: it ends too soon");
        }
        String found = input[at] > ' ' ? "'" + (char) input[at] + "'" : String.format("0x%02x", input[at]);
        return new Malformed("is not valid JSON: byte " + (at - start + 1) + " is " + found + ", where " + expected
                + " is expected");
    }
}
