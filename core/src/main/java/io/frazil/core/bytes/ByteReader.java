package io.frazil.core.bytes;

/** A reusable cursor that reads what {@link Bytes} appended. It borrows the array that it is pointed at. */
public final class ByteReader {
    private static final byte[] EMPTY = {};

    private byte[] array = EMPTY;
    private int position;
    private int limit;

    public ByteReader reset(Bytes source) {
        return reset(source.array(), 0, source.length());
    }

    public ByteReader reset(byte[] source, int offset, int length) {
        array = source;
        position = offset;
        limit = offset + length;
        return this;
    }

    public byte[] array() {
        return array;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return limit - position;
    }

    public boolean hasRemaining() {
        return position < limit;
    }

    /** Moves past {@code count} bytes and returns their offset in {@link #array}. */
    public int skip(int count) {
        if (count < 0 || count > limit - position) {
            throw new IndexOutOfBoundsException(count + " bytes wanted, " + remaining() + " left");
        }
        int start = position;
        position = start + count;
        return start;
    }

    /** Reads an unsigned byte. */
    public int readByte() {
        return array[skip(1)] & 0xff;
    }

    public int readInt() {
        return Bytes.intAt(array, skip(Integer.BYTES));
    }

    public long readLong() {
        return Bytes.longAt(array, skip(Long.BYTES));
    }

    /** Reads what {@link Bytes#appendOrderedLong} wrote. */
    public long readOrderedLong() {
        return readLong() ^ Long.MIN_VALUE;
    }

    public long readVarint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }

    public long readSignedVarint() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }
}
