package io.frazil.kafka.format.json;

import io.frazil.core.value.Ascii;
import org.apache.arrow.memory.util.MemoryUtil;

/**
 * Reads the commonest values eight bytes at a time: whole numbers, and ASCII strings without escapes.
 *
 * <p>Words are read without a check of their bounds, which takes a third off the cost of a record. So each lies either
 * within the {@link #MARGIN} of a position that is not after the {@link #limitOf} its array, or within a value that has been
 * passed.
 */
final class PlainValues {
    /** Stands for the end of a value that is not plain, or not well formed. */
    static final int NOT_PLAIN = -1;

    static final long NO_INTEGER = Long.MIN_VALUE;

    /** How many bytes may be read from any position up to the limit. */
    static final int MARGIN = 3 * Long.BYTES;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;
    /** So many digits always fit a {@code long}. */
    private static final int MAX_DIGITS = 18;

    // These never change. On Arm, a constant would be built anew for each word, in more instructions than use it.
    private static long ones = ONES;
    private static long pastQuotes = ONES * (('"' ^ 2) + 1);
    private static long backslashes = ONES * '\\';

    private PlainValues() {}

    /** The end of a record, or an earlier position if the array ends soon after it. It may be negative. */
    static int limitOf(byte[] text, int end) {
        return Math.min(end, text.length - MARGIN);
    }

    /** Eight bytes, the first of them lowest. */
    static long wordAt(byte[] text, int at) {
        return MemoryUtil.getLong(text, at);
    }

    /** Where the first quote, backslash, control or byte beyond ASCII is, or else the end. */
    static int endOfText(byte[] text, int from, int end) {
        int limit = limitOf(text, end);
        int at = from < limit ? Math.min(limit, nextStop(text, from, limit)) : from;
        while (at < end && text[at] >= ' ' && text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return at;
    }

    /** As {@link #endOfText}, from at most just after the limit. An answer at or after the limit means nothing. */
    static int nextStop(byte[] text, int from, int limit) {
        for (int at = from; ; at += Long.BYTES) {
            long word = wordAt(text, at);
            // With one bit flipped, a quote comes right after the controls. A byte beyond ASCII keeps its high bit
            // in at least one of the two differences. Only the lowest mark can be trusted.
            long stops = (((word ^ (ONES * 2)) - pastQuotes) | ((word ^ backslashes) - ones)) & HIGH_BITS;
            // One test for both keeps the compiler from preparing the loop for a long run.
            if ((stops | ((limit - at) & Integer.MIN_VALUE)) != 0) {
                return at + firstOf(stops);
            }
        }
    }

    /**
     * The position after a whole number that has no sign and up to 15 digits, if a comma or a brace is there. It must
     * start by the limit, with {@code word}. An answer at or after the limit means nothing.
     */
    static int endOfShortInteger(byte[] text, int at, long word) {
        long marks = nonDigitsIn(word);
        int count = marks != 0
                ? firstOf(marks)
                : Long.BYTES + firstOf(nonDigitsIn(wordAt(text, at + Long.BYTES)) | Long.MIN_VALUE);
        byte after = text[at + count];
        boolean isPlain = (after == ',' || after == '}') && count > 0 && ((byte) word != '0' || count == 1);
        return isPlain ? at + count : NOT_PLAIN;
    }

    /** The position after a whole number that fits a {@code long}. */
    static int endOfInteger(byte[] text, int at, int end) {
        int first = text[at] == '-' ? at + 1 : at;
        int next = Ascii.skipDigits(text, first, end);
        boolean isPlain = next > first
                && next - first <= MAX_DIGITS
                && (next == end || (text[next] != '.' && (text[next] | ' ') != 'e'))
                && (next == first + 1 || text[first] != '0');
        return isPlain ? next : NOT_PLAIN;
    }

    /** The kind of span that a well-formed value has, unless its members have spans. */
    static int kindOf(byte[] text, int start, int end) {
        if (text[start] == '"') {
            return endOfText(text, start + 1, end) == end - 1 ? Span.STRING : Span.ANY;
        }
        return endOfInteger(text, start, end) == end ? Span.INTEGER : Span.ANY;
    }

    /** The value of a plain integer that is no further from zero than {@code greatest}, or else {@link #NO_INTEGER}. */
    static long integerOf(byte[] text, long span, long greatest) {
        if (Span.kind(span) != Span.INTEGER) {
            return NO_INTEGER;
        }
        int start = Span.start(span);
        int length = Span.length(span);
        long value = length <= Long.BYTES && start <= text.length - MARGIN && text[start] != '-'
                ? valueOf(wordAt(text, start) << (Long.SIZE - Byte.SIZE * length))
                : anyInteger(text, start, start + length);
        return Math.abs(value) > greatest ? NO_INTEGER : value;
    }

    private static long anyInteger(byte[] text, int start, int end) {
        int at = text[start] == '-' ? start + 1 : start;
        long value = 0;
        if (end - at >= Long.BYTES) {
            value = valueOf(wordAt(text, at));
            at += Long.BYTES;
        }
        for (; at < end; at++) {
            value = value * 10 + (text[at] - '0');
        }
        return text[start] == '-' ? -value : value;
    }

    /** Sets the high bit of the lowest byte that is no digit, and of none below it. */
    private static long nonDigitsIn(long eight) {
        return ((eight + ONES * (0x7f - '9')) | (eight - ONES * '0')) & HIGH_BITS;
    }

    /** The index of the lowest byte that has a bit set, or 8. */
    private static int firstOf(long marks) {
        return Long.numberOfTrailingZeros(marks) >> 3;
    }

    /** Adds up eight digits, of which the first may be zero bytes: in pairs, then in fours, then all. */
    private static long valueOf(long digits) {
        long pairs = ((digits & (ONES * 0x0f)) * (1 + (10 << 8))) >>> 8;
        long fours = ((pairs & 0x00ff00ff00ff00ffL) * (1 + (100 << 16))) >>> 16;
        return ((fours & 0x0000ffff0000ffffL) * (1 + (10_000L << 32))) >>> 32;
    }
}
