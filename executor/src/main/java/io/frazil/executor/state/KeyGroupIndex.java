package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.util.Arrays;

/**
 * Entries about many keys in one order, such as their timers, from which the first is taken again and again.
 *
 * <p>Each entry is stored in the key group of the key that it is about, so that it moves with that key when the number
 * of workers changes. The first entries of all key groups play a tournament.
 */
public final class KeyGroupIndex {
    private final OrderedCursor cursor;
    private final KeyGroups owned;
    /** The first key in each key group, or no bytes. They are read at first use. */
    private Bytes[] heads = {};
    /** A binary tree from index 1, whose leaves are the key groups and whose nodes have the lesser head of their children. */
    private final int[] winners = new int[2 * KeyGroups.COUNT];

    KeyGroupIndex(OrderedCursor cursor, KeyGroups owned) {
        this.cursor = cursor;
        this.owned = owned;
    }

    /** Adds or replaces an entry, whose key is not empty. */
    public void put(byte keyGroup, Bytes key, Bytes value) {
        load();
        cursor.openKeyGroup(keyGroup).put(key, value);
        int group = Byte.toUnsignedInt(keyGroup);
        if (precedes(key, heads[group])) {
            heads[group].set(key);
            replay(group);
        }
    }

    /** The least key, valid until the next change; or no bytes if there is none. */
    public Bytes firstKey() {
        load();
        return heads[winners[1]];
    }

    /** The value of the entry with {@link #firstKey}, valid until the next change. */
    public ByteReader firstValue() {
        moveToHead(winners[1]);
        return cursor.value();
    }

    /** Removes the entry with {@link #firstKey}. */
    public void removeFirst() {
        int group = winners[1];
        moveToHead(group);
        cursor.remove();
        readHead(group);
    }

    private void load() {
        if (heads.length == 0) {
            heads = new Bytes[KeyGroups.COUNT];
            Arrays.setAll(heads, group -> new Bytes(0));
            for (int node = winners.length - 1; node > 0; node--) {
                winners[node] = node < KeyGroups.COUNT ? winners[2 * node] : node - KeyGroups.COUNT;
            }
            for (int group = owned.first(); group < owned.end(); group++) {
                readHead(group);
            }
        }
    }

    private boolean moveToHead(int group) {
        return cursor.openKeyGroup((byte) group).first();
    }

    private void readHead(int group) {
        if (moveToHead(group)) {
            cursor.key(heads[group]);
        } else {
            heads[group].clear();
        }
        replay(group);
    }

    private void replay(int group) {
        for (int node = (KeyGroups.COUNT + group) / 2; node > 0; node /= 2) {
            int left = winners[2 * node];
            int right = winners[2 * node + 1];
            winners[node] = precedes(heads[right], heads[left]) ? right : left;
        }
    }

    private static boolean precedes(Bytes key, Bytes other) {
        return !key.isEmpty() && (other.isEmpty() || key.compareContent(other) < 0);
    }
}
