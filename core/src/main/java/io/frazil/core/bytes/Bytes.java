package io.frazil.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A growable buffer whose content is {@code array()[0 .. length())}. Numbers are big-endian, so that they sort as
 * bytes. Not thread-safe, and compared by identity: use {@link #contentEquals}.
 */
public final class Bytes {
    /** The most that one buffer, and so one value or row, may hold. */
    public static final int MAX_LENGTH = 256 << 20;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private byte[] array;
    private int length;

    public Bytes() {
        this(32);
    }

    public Bytes(int capacity) {
        array = new byte[capacity];
    }

    public static Bytes copyOf(byte[] content) {
        return new Bytes(content.length).append(content);
    }

    public static Bytes ofUtf8(String text) {
        return new Bytes(text.length()).appendUtf8(text);
    }

    public static long longAt(byte[] source, int offset) {
        return (long) LONGS.get(source, offset);
    }

    public static int intAt(byte[] source, int offset) {
        return (int) INTS.get(source, offset);
    }

    public static void putLong(byte[] target, int offset, long value) {
        LONGS.set(target, offset, value);
    }

    public static void putInt(byte[] target, int offset, int value) {
        INTS.set(target, offset, value);
    }

    /** The backing array, valid until this buffer next grows. */
    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    public boolean isEmpty() {
        return length == 0;
    }

    public byte byteAt(int offset) {
        return array[offset];
    }

    public Bytes clear() {
        length = 0;
        return this;
    }

    /** Drops all but the first {@code newLength} bytes. */
    public void truncate(int newLength) {
        length = Math.min(length, newLength);
    }

    /** Adds {@code count} bytes of arbitrary content and returns their offset. Call {@link #array} only afterwards. */
    public int extend(int count) {
        int start = length;
        if (count > array.length - start) {
            grow((long) start + count);
        }
        length = start + count;
        return start;
    }

    private void grow(long needed) {
        if (needed > MAX_LENGTH) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "value is larger than the limit of " + (MAX_LENGTH >> 20) + " MB");
        }
        array = Arrays.copyOf(array, (int) Math.min(MAX_LENGTH, Math.max(needed, 2L * array.length)));
    }

    public Bytes set(Bytes content) {
        return content == this ? this : clear().append(content);
    }

    public Bytes set(byte[] source, int offset, int count) {
        return clear().append(source, offset, count);
    }

    public Bytes append(Bytes content) {
        return append(content.array, 0, content.length);
    }

    public Bytes append(byte[] content) {
        return append(content, 0, content.length);
    }

    public Bytes append(byte[] source, int offset, int count) {
        int start = extend(count);
        System.arraycopy(source, offset, array, start, count);
        return this;
    }

    public Bytes appendUtf8(String text) {
        return append(text.getBytes(UTF_8));
    }

    public Bytes appendByte(int value) {
        int start = extend(1);
        array[start] = (byte) value;
        return this;
    }

    public Bytes appendShort(int value) {
        return appendByte(value >> 8).appendByte(value);
    }

    public Bytes appendInt(int value) {
        int start = extend(Integer.BYTES);
        putInt(array, start, value);
        return this;
    }

    public Bytes appendLong(long value) {
        int start = extend(Long.BYTES);
        putLong(array, start, value);
        return this;
    }

    /** Appends a signed number so that the bytes sort as the numbers do. */
    public Bytes appendOrderedLong(long value) {
        return appendLong(value ^ Long.MIN_VALUE);
    }

    /** Appends an unsigned number, seven bits to a byte, low bits first. */
    public Bytes appendVarint(long value) {
        long rest = value;
        while ((rest & ~0x7fL) != 0) {
            appendByte((int) rest | 0x80);
            rest >>>= 7;
        }
        return appendByte((int) rest);
    }

    /** Appends a signed number so that one near zero is short. */
    public Bytes appendSignedVarint(long value) {
        return appendVarint((value << 1) ^ (value >> 63));
    }

    public boolean contentEquals(Bytes other) {
        return Arrays.equals(array, 0, length, other.array, 0, other.length);
    }

    /** Orders by unsigned bytes, which for UTF-8 is by code point. */
    public int compareContent(Bytes other) {
        return Arrays.compareUnsigned(array, 0, length, other.array, 0, other.length);
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, length);
    }

    /** The content, read as UTF-8. */
    @Override
    public String toString() {
        return new String(array, 0, length, UTF_8);
    }
}
