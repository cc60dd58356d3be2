package io.frazil.functions.text;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Utf8;

/** What the positions in a string count. Offsets count bytes, from 0. */
public enum Unit {
    CODE_POINT,
    BYTE;

    private static final long HIGH_BITS = 0x8080808080808080L;

    public static Unit of(SqlType type) {
        return type.kind() == TypeKind.BYTEA ? BYTE : CODE_POINT;
    }

    /** The bytes in the unit that starts with this one. */
    public int width(byte first) {
        return first >= 0 || this == BYTE ? 1 : Utf8.width(first);
    }

    /** The number of units before an offset. */
    public int countBefore(Bytes string, int offset) {
        if (this == BYTE) {
            return offset;
        }
        byte[] array = string.array();
        int continuations = 0;
        int at = 0;
        for (; at + Long.BYTES <= offset; at += Long.BYTES) {
            long eight = Bytes.longAt(array, at);
            continuations += Long.bitCount(eight & ~(eight << 1) & HIGH_BITS);
        }
        for (; at < offset; at++) {
            continuations += isContinuation(array[at]) ? 1 : 0;
        }
        return offset - continuations;
    }

    public int count(Bytes string) {
        return countBefore(string, string.length());
    }

    /** The offset {@code count} units after another, or the end if that comes first. A negative count moves nowhere. */
    public int advance(Bytes string, int offset, long count) {
        int end = string.length();
        if (count >= end - offset) {
            return end;
        }
        if (this == BYTE) {
            return offset + (int) Math.max(0, count);
        }
        int at = offset;
        long left = count;
        while (left >= Long.BYTES && (Bytes.longAt(string.array(), at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
            left -= Long.BYTES;
        }
        return Utf8.skip(string.array(), at, end, left);
    }

    /** The offset of the unit that ends at an offset. */
    int retreat(Bytes string, int offset) {
        int at = offset - 1;
        while (this == CODE_POINT && isContinuation(string.byteAt(at))) {
            at--;
        }
        return at;
    }

    /** The code point that starts at an offset of a text. */
    static int codePointAt(Bytes text, int offset) {
        byte first = text.byteAt(offset);
        int width = Utf8.width(first);
        int codePoint = width == 1 ? first : first & (0x7f >> width);
        for (int i = 1; i < width; i++) {
            codePoint = (codePoint << 6) | (text.byteAt(offset + i) & 0x3f);
        }
        return codePoint;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xc0) == 0x80;
    }
}
