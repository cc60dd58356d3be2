package io.frazil.iceberg.decode;

import java.io.EOFException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A place in a page, whose numbers are stored low byte first. The array is {@linkplain PageReader#PADDING padded}. */
final class PageCursor {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] page;
    private final int end;
    private int position;

    PageCursor(byte[] page, int position, int end) {
        this.page = page;
        this.position = position;
        this.end = end;
    }

    static long longAt(byte[] page, int at) {
        return (long) LONGS.get(page, at);
    }

    static int intAt(byte[] page, int at) {
        return (int) INTS.get(page, at);
    }

    byte[] page() {
        return page;
    }

    int remaining() {
        return end - position;
    }

    /** Moves past some bytes, and returns where they begin. */
    int take(long length) {
        if (length < 0 || length > end - position) {
            throw new UncheckedIOException(new EOFException("a page ends before its values do"));
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** Moves past some bytes, and gives a cursor over them. */
    PageCursor split(long length) {
        int start = take(length);
        return new PageCursor(page, start, position);
    }

    int readByte() {
        return page[take(1)] & 0xff;
    }

    int readInt() {
        return intAt(page, take(Integer.BYTES));
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }

    long readSignedVarint() {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }
}
