package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Keys of a map that an operator must come back to before its epoch ends, however many they are.
 *
 * <p>They are kept in packs, so parking one costs no read. They come back by key group, so the cold entries that they
 * lead to lie close together. A key that was parked several times comes back once, unless its key group is very large.
 */
public final class ParkedKeys {
    private static final int PACK_BYTES = 1 << 12;
    private static final int SHARE_OF_BUDGET = 64;
    private static final int LEAST_SEEN_BYTES = 1 << 16;

    private final OrderedState state;
    private final OrderedCursor packs;
    private final long mostSeenBytes;
    private final Bytes packKey = new Bytes();
    private final Bytes pack = new Bytes();
    private final ByteReader unread = new ByteReader();
    private KeyTable seen = new KeyTable();
    private long packCount;
    private byte keyGroup;

    /** Makes one state, which is empty between epochs. */
    public ParkedKeys(StateFactory states) {
        state = states.newOrdered();
        packs = state.newCursor();
        mostSeenBytes = Math.max(LEAST_SEEN_BYTES, states.budgetBytes() / SHARE_OF_BUDGET);
    }

    /** Parks the keys of some entries of a map. */
    public void add(MapState map, EntrySet entries) {
        @Nullable Bytes[] filling = new Bytes[KeyGroups.COUNT];
        Bytes key = new Bytes();
        for (int i = 0; i < entries.size(); i++) {
            int group = KeyHash.keyGroup(KeyHash.of(map.key(entries.get(i), key))) & 0xff;
            Bytes keys = filling[group];
            if (keys == null) {
                keys = new Bytes();
                filling[group] = keys;
            }
            if (keys.appendVarint(key.length()).append(key).length() >= PACK_BYTES) {
                store(group, keys);
            }
        }
        for (int group = 0; group < filling.length; group++) {
            Bytes keys = filling[group];
            if (keys != null && !keys.isEmpty()) {
                store(group, keys);
            }
        }
    }

    /** Takes a key out, and puts it in {@code key}. Returns false if none is left. */
    public boolean take(Bytes key) {
        while (unread.hasRemaining() || takePack()) {
            int length = (int) unread.readVarint();
            key.set(unread.array(), unread.skip(length), length);
            if (seen.find(key) == KeyTable.NONE) {
                seen.add(key.array(), 0, length, KeyHash.of(key));
                return true;
            }
        }
        seen = new KeyTable();
        return false;
    }

    private void store(int group, Bytes keys) {
        packs.put(packKey.clear().appendByte(group).appendLong(packCount++), keys);
        keys.clear();
        state.relieve();
    }

    private boolean takePack() {
        if (!packs.first()) {
            return false;
        }
        byte group = packs.key(packKey).byteAt(0);
        if (group != keyGroup || seen.memoryBytes() > mostSeenBytes) {
            keyGroup = group;
            seen = new KeyTable();
        }
        ByteReader keys = packs.value();
        unread.reset(pack.set(keys.array(), keys.position(), keys.remaining()));
        packs.remove();
        state.relieve();
        return true;
    }
}
