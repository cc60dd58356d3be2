package io.frazil.core.state;

import io.frazil.core.bytes.Bytes;

/** Walks entries in key order. The key and value are valid until the next call of {@link #next}. */
public interface EntryCursor extends AutoCloseable {
    /** Moves to the first or next entry, or returns false if there is none. */
    boolean next();

    Bytes key();

    Bytes value();

    @Override
    void close();
}
