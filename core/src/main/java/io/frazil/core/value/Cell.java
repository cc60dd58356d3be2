package io.frazil.core.value;

import io.frazil.core.bytes.Bytes;

/** A reusable holder of one value of any type. Its user knows the type, and so whether to read the word or the bytes. */
public final class Cell {
    private final Bytes bytes = new Bytes();
    private long word;
    private boolean isNull = true;

    public boolean isNull() {
        return isNull;
    }

    public long getLong() {
        return word;
    }

    public double getDouble() {
        return Double.longBitsToDouble(word);
    }

    public boolean getBoolean() {
        return word != 0;
    }

    public Bytes bytes() {
        return bytes;
    }

    public Cell setNull() {
        isNull = true;
        return this;
    }

    public Cell setLong(long value) {
        isNull = false;
        word = value;
        return this;
    }

    public Cell setDouble(double value) {
        return setLong(Double.doubleToLongBits(value));
    }

    public Cell setBoolean(boolean value) {
        return setLong(value ? 1 : 0);
    }

    /** Makes this a value of no bytes, and returns the buffer to append them to. */
    public Bytes startBytes() {
        isNull = false;
        return bytes.clear();
    }

    public Cell set(Cell other) {
        isNull = other.isNull;
        word = other.word;
        bytes.set(other.bytes);
        return this;
    }
}
