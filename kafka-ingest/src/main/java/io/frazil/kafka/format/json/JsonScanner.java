package io.frazil.kafka.format.json;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.Malformed;
import java.util.Arrays;

/**
 * A cursor over the JSON of one record after another. It throws {@link Malformed} at the first byte that breaks the
 * {@link JsonSyntax}. A value that is well formed but is not what its reader needs raises a {@link SqlException}.
 */
final class JsonScanner {
    /** What {@link #passPlainInteger} gives for any other value. */
    static final long NOT_PLAIN = PlainValues.NO_INTEGER;

    private static final int MAX_QUOTED_CHARACTERS = 80;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    private final JsonSyntax syntax = new JsonSyntax();
    private final Bytes unescaped = new Bytes();
    private int at;
    private int depth;
    private boolean isScalarUnescaped;
    private int scalarStart;
    private int scalarLength;

    /** Turns to a record, past its byte-order mark if it has one. */
    void pointAt(byte[] record, int offset, int length) {
        syntax.pointAt(record, offset, length);
        depth = 0;
        int marked = offset + BYTE_ORDER_MARK.length;
        boolean hasMark = length >= BYTE_ORDER_MARK.length
                && record[offset] < 0
                && Arrays.equals(record, offset, marked, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
        at = hasMark ? marked : offset;
    }

    /** The record, for a reader that keeps its own position for a while. */
    JsonSyntax syntax() {
        return syntax;
    }

    /** Passes white space, and returns whether nothing else is left. */
    boolean isAtEnd() {
        at = syntax.endOfSpace(at);
        return at == syntax.end();
    }

    /** Passes white space, and returns the byte after it. */
    byte peek() {
        at = syntax.token(at);
        return syntax.text()[at];
    }

    int position() {
        return at;
    }

    /** How many objects and arrays are open. */
    int depth() {
        return depth;
    }

    /** Goes to a place at which so many objects and arrays are open. */
    void moveTo(int position, int newDepth) {
        at = position;
        depth = newDepth;
    }

    /** Goes to another place in the same object or array. */
    void moveTo(int position) {
        at = position;
    }

    /** Some of the record's JSON, shortened for a message. */
    String quote(int start, int length) {
        int end = start + length;
        int last = Math.min(end, Utf8.skip(syntax.text(), start, end, MAX_QUOTED_CHARACTERS));
        return Utf8.decode(syntax.text(), start, last - start) + (last < end ? "..." : "");
    }

    /** Refuses the next value unless it starts with {@code first}. */
    void expect(char first, String description) {
        if (peek() != first) {
            throw mismatch(description);
        }
    }

    static SqlException mismatch(String expected) {
        return new SqlException(SqlState.DATATYPE_MISMATCH, expected + " is expected");
    }

    /** Enters the object or array that {@link #peek} has shown, and returns whether it has a first item. */
    boolean enter(char closing) {
        JsonSyntax.checkDepth(++depth);
        at++;
        return peek() != closing || hasAnother(closing);
    }

    /** After an item, passes the comma before the next, or else leaves the object or array. */
    boolean hasAnother(char closing) {
        at = syntax.endOfSeparator(at, closing);
        boolean more = syntax.text()[at - 1] == ',';
        depth -= more ? 0 : 1;
        return more;
    }

    /** Passes a member's name and its colon, and leaves the name's JSON, with its quotes, as the {@link #scalar}. */
    void passName() {
        int first = syntax.token(at);
        int last = syntax.endOfName(first);
        setScalar(first, last);
        at = syntax.endOfColon(last);
    }

    boolean passNull() {
        if (peek() != 'n') {
            return false;
        }
        at = syntax.endOfWord(at, "null");
        return true;
    }

    /**
     * Passes a whole number of a few digits, no further from zero than {@code greatest}, and returns it. At anything
     * else it stays, and returns {@link #NOT_PLAIN}.
     */
    long passPlainInteger(long greatest) {
        at = syntax.token(at);
        int last = PlainValues.endOfInteger(syntax.text(), at, syntax.end());
        if (last == PlainValues.NOT_PLAIN) {
            return NOT_PLAIN;
        }
        long value = PlainValues.integerOf(syntax.text(), Span.of(at, last, Span.INTEGER), greatest);
        at = value == NOT_PLAIN ? at : last;
        return value;
    }

    /** Passes a value, and leaves its text, which is valid UTF-8, as the {@link #scalar}. Refuses an object or array. */
    void loadScalar() {
        byte first = peek();
        if (first == '"') {
            loadString();
        } else if (first == '{' || first == '[') {
            throw mismatch("a scalar");
        } else {
            passWhole();
        }
    }

    /** Passes any value, and leaves its JSON as the {@link #scalar}. */
    void passWhole() {
        int first = syntax.token(at);
        at = syntax.endOfValue(first, depth);
        setScalar(first, at);
    }

    void skipValue() {
        at = syntax.endOfValue(at, depth);
    }

    byte[] scalar() {
        return isScalarUnescaped ? unescaped.array() : syntax.text();
    }

    int scalarStart() {
        return scalarStart;
    }

    int scalarLength() {
        return scalarLength;
    }

    private void loadString() {
        int quote = at;
        int stop = PlainValues.endOfText(syntax.text(), quote + 1, syntax.end());
        at = syntax.endOfRestOfString(stop);
        if (at == stop + 1) {
            setScalar(quote + 1, stop);
            return;
        }
        Escapes.resolve(syntax.text(), quote + 1, at - 1, unescaped.clear());
        setScalar(0, unescaped.length());
        isScalarUnescaped = true;
    }

    private void setScalar(int from, int to) {
        isScalarUnescaped = false;
        scalarStart = from;
        scalarLength = to - from;
    }
}
