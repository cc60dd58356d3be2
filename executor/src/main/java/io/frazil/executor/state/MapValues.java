package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/**
 * The hot values of a {@link MapState}, in whatever flat layout suits their operator, by entry number. They are turned
 * into bytes only on their way to cold storage. {@link ByteSlots} serves for values that are bytes anyway.
 */
public interface MapValues {
    /** Gives an entry, which may be beyond all so far, the initial value, and frees what it held. */
    void reset(int entry);

    /** Gives an entry that has just been reset the value that {@link #save} wrote, which is all of {@code in}. */
    void load(int entry, ByteReader in);

    void save(int entry, Bytes out);

    /** Forgets all entries and frees their memory. */
    void clear();

    long memoryBytes();
}
