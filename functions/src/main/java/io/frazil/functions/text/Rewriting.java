package io.frazil.functions.text;

import static io.frazil.functions.text.Unit.CODE_POINT;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Utf8;
import io.frazil.functions.Effort;
import io.frazil.functions.Scalar;

/** Functions that make a text out of the characters of others. Case maps one character to one, as in PostgreSQL. */
public final class Rewriting {
    private static final int CASE_BIT = 'a' - 'A';

    private Rewriting() {}

    @Scalar(
            value = {"||(text, text) -> text", "||(bytea, bytea) -> bytea"},
            total = true,
            doc = "Joins two strings. One side may be of another type, and is cast to text.")
    public static void join(Bytes left, Bytes right, Bytes out) {
        out.append(left).append(right);
    }

    @Scalar(value = "lower(text) -> text", total = true, doc = "In lower case.")
    public static void lower(Bytes text, Bytes out) {
        for (int at = changeAsciiCase(text, 'A', out); at < text.length(); at += Utf8.width(text.byteAt(at))) {
            Utf8.append(Character.toLowerCase(Unit.codePointAt(text, at)), out);
        }
    }

    @Scalar(value = "upper(text) -> text", total = true, doc = "In upper case.")
    public static void upper(Bytes text, Bytes out) {
        for (int at = changeAsciiCase(text, 'a', out); at < text.length(); at += Utf8.width(text.byteAt(at))) {
            Utf8.append(Character.toUpperCase(Unit.codePointAt(text, at)), out);
        }
    }

    @Scalar(
            value = "initcap(text) -> text",
            total = true,
            doc = "With each word's first letter in upper case, and the rest in lower.")
    public static void capitalize(Bytes text, Bytes out) {
        boolean inWord = false;
        for (int at = 0; at < text.length(); at += Utf8.width(text.byteAt(at))) {
            int character = Unit.codePointAt(text, at);
            Utf8.append(inWord ? Character.toLowerCase(character) : Character.toUpperCase(character), out);
            inWord = Character.isAlphabetic(character) || Character.isDigit(character);
        }
    }

    @Scalar(value = "reverse(text) -> text", total = true, doc = "With the characters in reverse order.")
    public static void reverse(Bytes text, Bytes out) {
        for (int end = text.length(); end > 0; ) {
            int start = CODE_POINT.retreat(text, end);
            out.append(text.array(), start, end - start);
            end = start;
        }
    }

    @Scalar(value = "repeat(text, int4) -> text", doc = "That many copies.")
    public static void repeat(Bytes text, long count, Bytes out) {
        int total = (int) Math.min(Integer.MAX_VALUE, Math.max(0, count) * text.length());
        int start = out.extend(total);
        int done = Math.min(total, text.length());
        System.arraycopy(text.array(), 0, out.array(), start, done);
        for (; done < total; done *= 2) {
            System.arraycopy(out.array(), start, out.array(), start + done, Math.min(done, total - done));
        }
    }

    @Scalar(
            value = "translate(text, text, text) -> text",
            total = true,
            doc = "Replaces each character of the second by the one in its place in the third, or by nothing.")
    public static void translate(Bytes text, Bytes from, Bytes to, Bytes out) {
        long steps = 0;
        for (int at = 0; at < text.length(); ) {
            int width = Utf8.width(text.byteAt(at));
            int found = Search.indexOf(from, 0, text.array(), at, width);
            steps += found < 0 ? from.length() : 3L * found;
            Effort.check(steps, text.length());
            if (found < 0) {
                out.append(text.array(), at, width);
            } else {
                int start = CODE_POINT.advance(to, 0, CODE_POINT.countBefore(from, found));
                out.append(to.array(), start, CODE_POINT.advance(to, start, 1) - start);
            }
            at += width;
        }
    }

    /** Appends the text up to its first character beyond ASCII, flipping one case of letters, and returns that offset. */
    private static int changeAsciiCase(Bytes text, char firstLetter, Bytes out) {
        int start = out.extend(text.length());
        byte[] source = text.array();
        byte[] target = out.array();
        int at = 0;
        for (; at < text.length() && source[at] >= 0; at++) {
            int letter = source[at] - firstLetter;
            target[start + at] = (byte) (letter >= 0 && letter <= 'z' - 'a' ? source[at] ^ CASE_BIT : source[at]);
        }
        out.truncate(start + at);
        return at;
    }
}
