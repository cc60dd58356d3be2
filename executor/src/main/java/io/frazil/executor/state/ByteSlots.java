package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/** A run of bytes for each dense number, empty until it is set. As a map's values, it stores them as they are. */
public final class ByteSlots implements MapValues {
    private final ByteReader reader = new ByteReader();
    private Arena arena = new Arena();
    private long[] places = {};

    /** A shared reader, valid until the next call on these slots. */
    public ByteReader get(int slot) {
        return arena.read(place(slot), reader);
    }

    public boolean isEmpty(int slot) {
        return place(slot) == Arena.EMPTY;
    }

    public boolean contentEquals(int slot, Bytes other) {
        return contentEquals(slot, other.array(), 0, other.length());
    }

    boolean contentEquals(int slot, byte[] other, int offset, int length) {
        long place = place(slot);
        int start = Arena.offset(place);
        return Arrays.equals(arena.page(place), start, start + arena.length(place), other, offset, offset + length);
    }

    public void set(int slot, Bytes content) {
        set(slot, content.array(), 0, content.length());
    }

    public void set(int slot, byte[] source, int offset, int length) {
        if (slot >= places.length) {
            places = Arrays.copyOf(places, Math.max(8, slot + slot / 2 + 1));
        }
        arena.free(places[slot]);
        places[slot] = arena.store(source, offset, length);
    }

    @Override
    public void reset(int slot) {
        if (!isEmpty(slot)) {
            arena.free(places[slot]);
            places[slot] = Arena.EMPTY;
        }
    }

    @Override
    public void load(int slot, ByteReader in) {
        int length = in.remaining();
        set(slot, in.array(), in.skip(length), length);
    }

    @Override
    public void save(int slot, Bytes out) {
        long place = place(slot);
        out.append(arena.page(place), Arena.offset(place), arena.length(place));
    }

    @Override
    public void clear() {
        arena = new Arena();
        places = new long[0];
    }

    @Override
    public long memoryBytes() {
        return arena.memoryBytes() + (long) Long.BYTES * places.length;
    }

    private long place(int slot) {
        return slot < places.length ? places[slot] : Arena.EMPTY;
    }
}
