package io.frazil.core.state;

import io.frazil.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** A durable map of bytes, sorted by unsigned key, that is written in bulk. One thread uses it at a time. */
public interface ColdState {
    /** Whether the map is certain to hold nothing, so that its owner can skip every lookup. */
    boolean isKnownEmpty();

    /** Replaces the content of {@code value} with the key's value and returns true, or returns false if it has none. */
    boolean get(Bytes key, Bytes value);

    /**
     * The entries from {@code from}, inclusive, to {@code to}, exclusive, as they are now: later writes do not show.
     *
     * @param to null for no upper bound
     */
    EntryCursor scan(byte[] from, byte @Nullable [] to, boolean descending);

    /**
     * Takes over {@code changes}, whose keys are distinct and in any order. Reads show them at once, and the next
     * checkpoint holds them. Waits only if storage is far behind.
     */
    void write(EntryRun changes);
}
