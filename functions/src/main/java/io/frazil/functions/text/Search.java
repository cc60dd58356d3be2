package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.functions.Scalar;
import java.util.Arrays;

/** Functions that look for one string in another. */
public final class Search {
    /** How many bytes may be compared in vain for each that is passed, before a search changes its method. */
    private static final int MOST_WASTE = 64;

    private Search() {}

    /** The first offset, from {@code start} on, at which {@code sought} occurs; or -1. */
    static int indexOf(Bytes string, Bytes sought, int start) {
        return indexOf(string, start, sought.array(), 0, sought.length());
    }

    /** As {@link #indexOf(Bytes, Bytes, int)}, for a part of an array. */
    static int indexOf(Bytes string, int start, byte[] sought, int offset, int length) {
        if (length == 0) {
            return start;
        }
        byte[] array = string.array();
        byte first = sought[offset];
        long wasted = 0;
        for (int at = start; at <= string.length() - length; at++) {
            if (array[at] != first) {
                continue;
            }
            int equal = length == 1 ? -1 : Arrays.mismatch(array, at, at + length, sought, offset, offset + length);
            if (equal < 0) {
                return at;
            }
            wasted += equal;
            if (wasted > MOST_WASTE * ((long) at - start + length)) {
                return new LinearSearch(Arrays.copyOfRange(sought, offset, offset + length)).indexIn(string, at);
            }
        }
        return -1;
    }

    @Scalar(
            value = {"position(text, text) -> int4", "strpos(text, text) -> int4"},
            total = true,
            doc = "Where the second first occurs in the first, from 1; or 0. Also written position(part IN string).")
    public static long position(Bytes string, Bytes sought) {
        int at = indexOf(string, sought, 0);
        return at < 0 ? 0 : Unit.CODE_POINT.countBefore(string, at) + 1L;
    }

    @Scalar(value = "position(bytea, bytea) -> int4", total = true)
    public static long positionInBytes(Bytes string, Bytes sought) {
        return indexOf(string, sought, 0) + 1L;
    }

    @Scalar(
            value = {"starts_with(text, text) -> bool", "^@(text, text) -> bool"},
            total = true,
            doc = "Whether the first begins with the second.")
    public static boolean startsWith(Bytes string, Bytes prefix) {
        int length = prefix.length();
        return string.length() >= length && Arrays.equals(string.array(), 0, length, prefix.array(), 0, length);
    }

    @Scalar(value = "replace(text, text, text) -> text", doc = "Replaces every occurrence of the second by the third.")
    public static void replace(Bytes string, Bytes sought, Bytes replacement, Bytes out) {
        int start = 0;
        for (int end = fieldEnd(string, sought, 0); end < string.length(); end = fieldEnd(string, sought, start)) {
            out.append(string.array(), start, end - start).append(replacement);
            start = end + sought.length();
        }
        out.append(string.array(), start, string.length() - start);
    }

    @Scalar(
            value = "split_part(text, text, int4) -> text",
            doc = "One of the fields between delimiters, counted from 1, or from the end if negative.")
    public static void splitPart(Bytes string, Bytes delimiter, long field, Bytes out) {
        if (field == 0) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "field position must not be zero");
        }
        long before = field > 0 ? field - 1 : countFields(string, delimiter) + field;
        int start = 0;
        for (long passed = 0; passed <= before && start >= 0; passed++) {
            int end = fieldEnd(string, delimiter, start);
            if (passed == before) {
                out.append(string.array(), start, end - start);
            }
            start = end == string.length() ? -1 : end + delimiter.length();
        }
    }

    /** The offset of the next delimiter, or the length of the string if there is none or it is empty. */
    static int fieldEnd(Bytes string, Bytes delimiter, int start) {
        int at = delimiter.isEmpty() ? -1 : indexOf(string, delimiter, start);
        return at < 0 ? string.length() : at;
    }

    private static int countFields(Bytes string, Bytes delimiter) {
        int count = 1;
        for (int end = fieldEnd(string, delimiter, 0); end < string.length(); count++) {
            end = fieldEnd(string, delimiter, end + delimiter.length());
        }
        return count;
    }
}
