package io.frazil.log.spool;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/** Numbers distinct runs of bytes from 0, in the order in which they first come, with no object for each. Not thread-safe. */
public final class ByteDictionary {
    /** What {@link #find} gives for bytes that were never added. */
    public static final int MISSING = -1;

    private static final int FIRST_CAPACITY = 64;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private Bytes content = new Bytes();

    /** Where each entry starts in {@link #content}, and then where the last one ends. */
    private int[] starts = new int[FIRST_CAPACITY + 1];

    /** Open addressing. A used slot is the low half of the entry's hash, then its number plus 1. */
    private long[] slots = new long[2 * FIRST_CAPACITY];

    private int size;

    /** A well-mixed hash. Spools store it, so it must never change. */
    public static long hash(byte[] source, int offset, int length) {
        long hash = length;
        int end = offset + length;
        int at = offset;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = mix(hash ^ Bytes.longAt(source, at));
        }
        long rest = 0;
        for (; at < end; at++) {
            rest = (rest << Byte.SIZE) | (source[at] & 0xff);
        }
        return mix(hash ^ rest);
    }

    public int size() {
        return size;
    }

    /** The sum of the entries' lengths. */
    public int contentBytes() {
        return content.length();
    }

    /** About how much memory the entries take. */
    public long memoryBytes() {
        return content.length() + (long) size * (Integer.BYTES + 3 * Long.BYTES);
    }

    public int find(Bytes value) {
        return find(value.array(), 0, value.length());
    }

    public int find(byte[] source, int offset, int length) {
        return (int) slots[slotOf((int) hash(source, offset, length), source, offset, length)] - 1;
    }

    public int add(Bytes value) {
        return add(value.array(), 0, value.length());
    }

    /** The number of the bytes, which is the former {@link #size} if they are new. */
    public int add(byte[] source, int offset, int length) {
        if (size + 1 == starts.length) {
            grow();
        }
        int hash = (int) hash(source, offset, length);
        int slot = slotOf(hash, source, offset, length);
        if (slots[slot] == 0) {
            starts[size + 1] = content.append(source, offset, length).length();
            slots[slot] = ((long) hash << Integer.SIZE) | ++size;
        }
        return (int) slots[slot] - 1;
    }

    /** Points {@code target} at an entry, until the next is added, and returns it. */
    public ByteReader read(int number, ByteReader target) {
        return target.reset(content.array(), starts[number], starts[number + 1] - starts[number]);
    }

    /** Forgets every entry. The memory is kept only if they made good use of it. */
    public void clear() {
        if (starts.length > 8 * Math.max(size, FIRST_CAPACITY) || content.array().length > 1 << 20) {
            content = new Bytes();
            starts = new int[FIRST_CAPACITY + 1];
            slots = new long[2 * FIRST_CAPACITY];
        } else if (size > 0) {
            content.clear();
            Arrays.fill(slots, 0);
        }
        size = 0;
    }

    private int slotOf(int hash, byte[] source, int offset, int length) {
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long used = slots[slot]; used != 0; used = slots[slot]) {
            int number = (int) used - 1;
            if ((int) (used >> Integer.SIZE) == hash
                    && Arrays.equals(
                            content.array(), starts[number], starts[number + 1], source, offset, offset + length)) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] old = slots;
        starts = Arrays.copyOf(starts, old.length + 1);
        slots = new long[2 * old.length];
        int mask = slots.length - 1;
        for (long used : old) {
            if (used != 0) {
                int slot = (int) (used >> Integer.SIZE) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = used;
            }
        }
    }

    /** One to one, and every bit of the result depends on all of {@code value}. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 32)) * GOLDEN_RATIO;
        mixed = (mixed ^ (mixed >>> 29)) * GOLDEN_RATIO;
        return mixed ^ (mixed >>> 32);
    }
}
