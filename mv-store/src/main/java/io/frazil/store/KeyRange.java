package io.frazil.store;

import java.util.Arrays;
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

    static KeyRange startingWith(byte[] prefix) {
        for (int length = prefix.length; length > 0; length--) {
            if (prefix[length - 1] != (byte) 0xff) {
                byte[] to = Arrays.copyOf(prefix, length);
                to[length - 1]++;
                return new KeyRange(prefix, to, false);
            }
        }
        return new KeyRange(prefix, null, false);
    }
}
