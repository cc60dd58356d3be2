package io.frazil.store;

import org.jspecify.annotations.Nullable;

/** The keys from one, inclusive, to another, exclusive, and the direction to walk them in. */
final class KeyRange {
    static final KeyRange ALL = new KeyRange(new byte[0], null, false);

    final byte[] from;
    final byte @Nullable [] to;
    final boolean descending;

    KeyRange(byte[] from, byte @Nullable [] to, boolean descending) {
        this.from = from;
        this.to = to;
        this.descending = descending;
    }
}
