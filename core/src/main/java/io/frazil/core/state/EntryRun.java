package io.frazil.core.state;

import io.frazil.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts and deletions packed into pages, in the order they were added. One thread fills it; any may then read it. */
public final class EntryRun {
    private static final int HEADER = 2 * Integer.BYTES;
    private static final int LARGEST_PAGE = 1 << 18;
    private static final int DELETED = -1;

    private final List<byte[]> pages = new ArrayList<>();
    /** The page of each entry in the high half, and its offset in the low half. */
    private long[] places = new long[4];

    private byte[] page = {};
    private int pageUsed;
    private int size;
    private long pageBytes;

    public void put(Bytes key, Bytes value) {
        put(key.array(), 0, key.length(), value.array(), 0, value.length());
    }

    public void put(byte[] key, int keyOffset, int keyLength, byte[] value, int valueOffset, int valueLength) {
        int at = add(key, keyOffset, keyLength, valueLength);
        System.arraycopy(value, valueOffset, page, at, valueLength);
    }

    public void delete(byte[] key, int keyOffset, int keyLength) {
        add(key, keyOffset, keyLength, DELETED);
    }

    /** Forgets all but the first {@code count} entries. Their memory is used again if they are all on the last page. */
    public void truncate(int count) {
        if (count < size && (int) (places[count] >>> 32) == pages.size() - 1) {
            pageUsed = (int) places[count];
        }
        size = count;
    }

    public int size() {
        return size;
    }

    public long memoryBytes() {
        return pageBytes + (long) Long.BYTES * places.length;
    }

    /** The array that holds an entry's key and value. */
    public byte[] page(int entry) {
        return pages.get((int) (places[entry] >>> 32));
    }

    public int keyOffset(int entry) {
        return (int) places[entry] + HEADER;
    }

    public int keyLength(int entry) {
        return Bytes.intAt(page(entry), (int) places[entry]);
    }

    public int valueOffset(int entry) {
        return keyOffset(entry) + keyLength(entry);
    }

    /** The length of the value, which is negative for a deletion. */
    public int valueLength(int entry) {
        return Bytes.intAt(page(entry), (int) places[entry] + Integer.BYTES);
    }

    /** Replaces the content of {@code target} with an entry's key, and returns it. */
    public Bytes readKey(int entry, Bytes target) {
        return target.set(page(entry), keyOffset(entry), keyLength(entry));
    }

    /** Replaces the content of {@code target} with the value of an entry that is no deletion, and returns it. */
    public Bytes readValue(int entry, Bytes target) {
        return target.set(page(entry), valueOffset(entry), valueLength(entry));
    }

    public boolean isDeletion(int entry) {
        return valueLength(entry) == DELETED;
    }

    private int add(byte[] key, int keyOffset, int keyLength, int valueLength) {
        int needed = HEADER + keyLength + Math.max(0, valueLength);
        if (needed > page.length - pageUsed) {
            page = new byte[Math.max(needed, Math.min(LARGEST_PAGE, 4 * page.length))];
            pages.add(page);
            pageBytes += page.length;
            pageUsed = 0;
        }
        if (size == places.length) {
            places = Arrays.copyOf(places, 2 * size);
        }
        int at = pageUsed;
        places[size++] = ((long) (pages.size() - 1) << 32) | at;
        Bytes.putInt(page, at, keyLength);
        Bytes.putInt(page, at + Integer.BYTES, valueLength);
        System.arraycopy(key, keyOffset, page, at + HEADER, keyLength);
        pageUsed += needed;
        return at + HEADER + keyLength;
    }
}
