package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/** A state whose entries can be freed by key. A <em>group</em> is an entry of a map or a partition of an ordered state. */
sealed interface KeyedState permits MapState, OrderedState {
    /** Hears of new entries. It must not use the state. */
    @FunctionalInterface
    interface Listener {
        /**
         * The readers are valid only during the call.
         *
         * @param entry the key within the group, which is empty in a map
         * @param mayBeFirst false if the group is known to have other entries
         */
        void added(byte keyGroup, ByteReader group, ByteReader entry, boolean mayBeFirst);
    }

    /** Sets the only listener. */
    void listen(Listener listener);

    void removeGroup(Bytes key, byte keyGroup);
}
