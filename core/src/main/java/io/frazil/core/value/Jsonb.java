package io.frazil.core.value;

import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/**
 * A reusable view of a stored {@code jsonb} value, or of a part of one. It borrows the bytes. A method that takes a
 * {@code target} points that view, which may be this one, at a part and returns it.
 *
 * <p>A stored value begins with the byte of its {@link Kind}. A string goes on with its UTF-8, a number with its {@link
 * Decimal}, and a boolean with 0 or 1. A container goes on with two bytes that hold its depth and the width of the
 * numbers after them; the number of its children; where each child ends; and the children, each a stored value. The
 * children of an object are its keys and values in turn, shorter keys first and then by bytes, as PostgreSQL has them.
 */
public final class Jsonb {
    /** The most containers that may lie inside one another. */
    public static final int MAX_DEPTH = 1000;

    static final int HEADER_LENGTH = 3;
    static final int WIDTH_BITS = 3;

    /** The kinds of JSON value, in the order in which they sort. */
    public enum Kind {
        NULL(0, "null"),
        STRING(1, "string"),
        NUMBER(2, "number"),
        BOOLEAN(3, "boolean"),
        ARRAY(4, "array"),
        OBJECT(5, "object");

        private final int tag;
        private final String typeName;

        Kind(int tag, String typeName) {
            this.tag = tag;
            this.typeName = typeName;
        }

        /** The byte that is stored. */
        public int tag() {
            return tag;
        }

        /** What {@code jsonb_typeof} answers. */
        public String typeName() {
            return typeName;
        }
    }

    private static final Kind[] KINDS = Kind.values();

    private byte[] array = {0};
    private int start;
    private int end = 1;

    public Jsonb reset(Bytes stored) {
        return reset(stored.array(), 0, stored.length());
    }

    public Jsonb reset(byte[] stored, int offset, int length) {
        array = stored;
        start = offset;
        end = offset + length;
        return this;
    }

    public Kind kind() {
        return KINDS[array[start]];
    }

    public boolean isArray() {
        return kind() == Kind.ARRAY;
    }

    public boolean isObject() {
        return kind() == Kind.OBJECT;
    }

    public boolean isScalar() {
        return !isArray() && !isObject();
    }

    /** Appends the stored form. */
    public void write(Bytes out) {
        out.append(array, start, end - start);
    }

    public boolean booleanValue() {
        return array[start + 1] != 0;
    }

    /** Reads a number into {@code target}, and returns it. */
    public Decimal number(Decimal target) {
        return target.read(array, start + 1, end - start - 1);
    }

    /** Appends the characters of a string to {@code out}, and returns it. */
    public Bytes appendString(Bytes out) {
        return out.append(array, stringOffset(), stringLength());
    }

    /** The borrowed bytes, in which {@link #stringOffset} and {@link #stringLength} find the characters of a string. */
    public byte[] array() {
        return array;
    }

    public int stringOffset() {
        return start + 1;
    }

    public int stringLength() {
        return end - start - 1;
    }

    /** The number of elements of an array or pairs of an object. A scalar has none. */
    public int size() {
        return isScalar() ? 0 : isObject() ? slot(0) / 2 : slot(0);
    }

    /** An element of an array or the value of a pair of an object, counted from 0. */
    public Jsonb value(int index, Jsonb target) {
        return child(isObject() ? 2 * index + 1 : index, target);
    }

    /** The key of a pair of an object, as a string. */
    public Jsonb key(int index, Jsonb target) {
        return child(2 * index, target);
    }

    /** The index of the pair with {@code key}, or -1 if there is none or this is not an object. */
    public int indexOf(Bytes key) {
        return indexOf(key.array(), 0, key.length());
    }

    public int indexOf(byte[] key, int offset, int length) {
        int low = 0;
        int high = isObject() ? size() - 1 : -1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int from = childStart(2 * middle) + 1;
            int order = compareKeys(array, from, childStart(2 * middle + 1), key, offset, offset + length);
            if (order == 0) {
                return middle;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    /** The number of containers around the deepest part, this one included. */
    public int depth() {
        return isScalar() ? 0 : unsigned(start + 1, 2) >> WIDTH_BITS;
    }

    @Override
    public String toString() {
        Bytes text = new Bytes();
        new JsonbPrinter().print(this, text);
        return text.toString();
    }

    static int compareKeys(byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
        int order = Integer.compare(leftEnd - leftStart, rightEnd - rightStart);
        return order != 0 ? order : Arrays.compareUnsigned(left, leftStart, leftEnd, right, rightStart, rightEnd);
    }

    private Jsonb child(int index, Jsonb target) {
        int from = childStart(index);
        return target.reset(array, from, childStart(index + 1) - from);
    }

    private int childStart(int index) {
        int children = start + HEADER_LENGTH + (slot(0) + 1) * width();
        return index == 0 ? children : children + slot(index);
    }

    private int slot(int index) {
        return unsigned(start + HEADER_LENGTH + index * width(), width());
    }

    private int width() {
        return array[start + 2] & ((1 << WIDTH_BITS) - 1);
    }

    private int unsigned(int offset, int width) {
        int value = 0;
        for (int i = 0; i < width; i++) {
            value = (value << 8) | (array[offset + i] & 0xff);
        }
        return value;
    }
}
