package io.frazil.functions.format;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Utf8;
import java.util.List;

/** A reusable position in the text that a template is reading. */
final class TextCursor {
    static final long NO_INTEGER = Long.MIN_VALUE;

    /** Larger integers read as about this much, which no field allows. */
    private static final long SATURATED = 1L << 40;

    private byte[] text = {};
    private int at;
    private int end;

    void reset(Bytes source) {
        text = source.array();
        at = 0;
        end = source.length();
    }

    int position() {
        return at;
    }

    int remaining() {
        return end - at;
    }

    boolean atEnd() {
        return at == end;
    }

    /** The next byte, or 0 at the end. */
    int peek() {
        return peek(0);
    }

    int peek(int ahead) {
        return at + ahead < end ? text[at + ahead] : 0;
    }

    int previous() {
        return text[at - 1];
    }

    /** Moves past {@code character} if it is next. */
    boolean take(char character) {
        boolean found = peek() == character;
        at += found ? 1 : 0;
        return found;
    }

    void skipCharacter() {
        at = Utf8.skip(text, at, end, 1);
    }

    /** Returns how many were skipped. */
    int skipSpaces() {
        int start = at;
        at = Ascii.skipSpaces(text, at, end);
        return at - start;
    }

    /** Reads a signed integer of at most {@code width} characters, or gives {@link #NO_INTEGER}. */
    long integer(int width) {
        int limit = at + Math.min(width, end - at);
        boolean negative = take('-');
        if (!negative) {
            take('+');
        }
        int first = at;
        long value = 0;
        for (; at < limit && Ascii.isDigit(text[at]); at++) {
            value = Math.min(SATURATED, value * 10 + text[at] - '0');
        }
        return at == first ? NO_INTEGER : negative ? -value : value;
    }

    /** Moves past the longest of the words that is next, in any case, and returns its index; or returns -1. */
    int longestOf(List<String> words) {
        int best = -1;
        int longest = 0;
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            int matched = 0;
            while (matched < word.length() && Ascii.lower(peek(matched)) == Ascii.lower(word.charAt(matched))) {
                matched++;
            }
            if (matched == word.length() && matched > longest) {
                best = i;
                longest = matched;
            }
        }
        at += longest;
        return best;
    }

    /** Up to {@code count} characters from a position, for a message. */
    String excerpt(int start, int count) {
        return Utf8.decode(text, start, Utf8.skip(text, start, end, count) - start);
    }
}
