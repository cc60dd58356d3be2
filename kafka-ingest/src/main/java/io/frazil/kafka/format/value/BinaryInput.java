package io.frazil.kafka.format.value;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.kafka.format.Malformed;

/** A cursor over bytes that nobody vouches for. It throws {@link Malformed} rather than read past their end. */
public final class BinaryInput {
    /** How deep the values of a record may nest. */
    public static final int MAX_DEPTH = 200;

    private byte[] array = {};
    private int at;
    private int end;

    public static Malformed tooDeep() {
        return new Malformed("is nested more than " + MAX_DEPTH + " levels deep");
    }

    public BinaryInput pointAt(byte[] bytes, int start, int length) {
        array = bytes;
        at = start;
        end = start + length;
        return this;
    }

    public byte[] array() {
        return array;
    }

    public int position() {
        return at;
    }

    /** Goes to a position that the cursor has been at. */
    public void moveTo(int position) {
        at = position;
    }

    public int remaining() {
        return end - at;
    }

    /** Passes some bytes, and returns where they start. */
    public int skip(long count) {
        if (count < 0 || count > end - at) {
            throw new Malformed("is cut short: " + count + " bytes are announced, and " + remaining() + " are left");
        }
        at += (int) count;
        return at - (int) count;
    }

    /** Reads seven bits to a byte, low bits first. */
    public long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            if (at == end) {
                throw new Malformed("is cut short");
            }
            byte next = array[at++];
            value |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new Malformed("has a number of more than ten bytes");
    }

    /** Reads a varint whose lowest bit is its sign. */
    public long readZigzag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }

    /** Reads four bytes, the lowest first. */
    public int readFixed32() {
        return Integer.reverseBytes(Bytes.intAt(array, skip(Integer.BYTES)));
    }

    /** Reads eight bytes, the lowest first. */
    public long readFixed64() {
        return Long.reverseBytes(Bytes.longAt(array, skip(Long.BYTES)));
    }

    public void readBytes(long count, Cell out) {
        int start = skip(count);
        out.startBytes().append(array, start, (int) count);
    }
}
