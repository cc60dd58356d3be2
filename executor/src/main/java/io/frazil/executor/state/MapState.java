package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A map from keys to dense entry numbers, by which its {@link MapValues} are indexed.
 *
 * <p>A number is valid until its entry is removed or the state {@linkplain #relieve evicts}, which it may also do
 * between epochs. Whoever changes a value must say so with {@link #markChanged}.
 */
public final class MapState extends SpillingState implements KeyedState {
    /** The number of an entry that does not exist. */
    public static final int NONE = KeyTable.NONE;

    /** The size that an entry is taken to have until some have been written. */
    private static final int USUAL_ENTRY_BYTES = 64;

    private final ColdEntries cold;
    private final MapValues values;
    private final Bytes coldKey = new Bytes();
    private final Bytes coldValue = new Bytes();
    private final ByteReader reader = new ByteReader();
    private KeyTable keys = new KeyTable();
    private EntrySet changed = new EntrySet();
    private final Flags stored = new Flags();
    private final Flags removed = new Flags();
    private byte[] keyGroups = {};
    private int[] batchEntries = {};
    private final ByteReader noEntryKey = new ByteReader();
    private @Nullable Listener listener;

    MapState(ColdState cold, MemoryBudget budget, MapValues values) {
        super(budget);
        this.cold = new ColdEntries(cold, evictedKeys);
        this.values = values;
        size.setUnit(USUAL_ENTRY_BYTES);
    }

    /** The key's entry, or {@link #NONE}. */
    public int find(Bytes key) {
        int hash = KeyHash.of(key);
        return find(key.array(), 0, key.length(), hash, KeyHash.keyGroup(hash));
    }

    /** The key's entry, which has the initial value if it is new. */
    public int findOrAdd(Bytes key) {
        int hash = KeyHash.of(key);
        return findOrAdd(key.array(), 0, key.length(), hash, KeyHash.keyGroup(hash));
    }

    /** The entry of each key, in an array that the next call overwrites. */
    public int[] findOrAdd(KeyBatch batch) {
        if (batch.size() > batchEntries.length) {
            batchEntries = new int[Math.max(batch.size(), 2 * batchEntries.length)];
        }
        prefetch(batch);
        for (int row = 0; row < batch.size(); row++) {
            batchEntries[row] = findOrAdd(batch, batch, row);
        }
        return batchEntries;
    }

    /** The entry of a row's key, which is kept in the key group of the shorter key that it belongs to. */
    public int findOrAdd(KeyBatch batch, KeyBatch owners, int row) {
        return findOrAdd(
                batch.array(),
                batch.offset(row),
                batch.length(row),
                batch.hash(row),
                KeyHash.keyGroup(owners.hash(row)));
    }

    /** Speeds up finding these keys in turn. */
    public void prefetch(KeyBatch batch) {
        keys.prefetch(batch);
    }

    /** Replaces the content of {@code target} with an entry's key, and returns it. */
    public Bytes key(int entry, Bytes target) {
        return keys.appendKey(entry, target.clear());
    }

    public void markChanged(int entry) {
        changed.add(entry);
    }

    public void remove(int entry) {
        if (stored.get(entry)) {
            cold.delete(coldKeyOf(entry));
        }
        keys.remove(entry);
        values.reset(entry);
        removed.set(entry);
        size.add(-1);
    }

    @Override
    public void listen(Listener newListener) {
        listener = newListener;
    }

    @Override
    public void removeGroup(Bytes key, byte keyGroup) {
        int entry = find(key.array(), 0, key.length(), KeyHash.of(key), keyGroup);
        if (entry != NONE) {
            remove(entry);
            relieve();
        }
    }

    @Override
    public long memoryBytes() {
        return keys.memoryBytes()
                + values.memoryBytes()
                + changed.memoryBytes()
                + cold.memoryBytes()
                + keyGroups.length;
    }

    @Override
    void writeChanges() {
        writeSomeChanges(Integer.MAX_VALUE);
    }

    @Override
    int writeSomeChanges(int most) {
        int count = Math.min(most, changed.size());
        long written = 0;
        long writtenBytes = 0;

        for (int i = changed.size() - count; i < changed.size(); i++) {
            int entry = changed.get(i);
            if (!removed.get(entry)) {
                values.save(entry, coldValue.clear());
                cold.put(coldKeyOf(entry), coldValue);
                stored.set(entry);
                written++;
                writtenBytes += coldKey.length() + coldValue.length();
            }
        }
        if (written > 0) {
            size.setUnit(writtenBytes / written);
        }
        changed.removeLast(count);
        cold.finishWriting();
        return count;
    }

    @Override
    void dropHotEntries() {
        cold.hotEntriesDropped(keys);
        keys = new KeyTable();
        changed = new EntrySet();
        keyGroups = new byte[0];
        stored.clear();
        removed.clear();
        values.clear();
    }

    @Override
    boolean warmUp() {
        boolean due = cold.isSweepDue() && hasRoomForAll();
        if (due) {
            cold.sweep(this::loadUnlessHot);
        }
        return due;
    }

    private void loadUnlessHot(Bytes storedKey, Bytes value) {
        int length = storedKey.length() - 1;
        int hash = KeyHash.of(storedKey.array(), 1, length);
        if (keys.find(storedKey.array(), 1, length, hash) == NONE) {
            values.load(add(storedKey.array(), 1, length, hash, storedKey.byteAt(0), true), reader.reset(value));
        }
    }

    private int findOrAdd(byte[] key, int offset, int length, int hash, byte keyGroup) {
        int entry = find(key, offset, length, hash, keyGroup);
        if (entry == NONE) {
            entry = add(key, offset, length, hash, keyGroup, false);
            changed.add(entry);
            size.add(1);
            if (listener != null) {
                listener.added(keyGroup, reader.reset(key, offset, length), noEntryKey, true);
            }
        }
        return entry;
    }

    private int find(byte[] key, int offset, int length, int hash, byte keyGroup) {
        int entry = keys.find(key, offset, length, hash);
        if (entry == NONE
                && cold.mayHave(key, offset, length, hash)
                && cold.get(coldKeyOf(key, offset, length, keyGroup), coldValue)) {
            entry = add(key, offset, length, hash, keyGroup, true);
            values.load(entry, reader.reset(coldValue));
        }
        return entry;
    }

    private Bytes coldKeyOf(int entry) {
        return keys.appendKey(entry, coldKey.clear().appendByte(keyGroups[entry]));
    }

    private Bytes coldKeyOf(byte[] key, int offset, int length, byte keyGroup) {
        return coldKey.clear().appendByte(keyGroup).append(key, offset, length);
    }

    private int add(byte[] key, int offset, int length, int hash, byte keyGroup, boolean isStored) {
        int entry = keys.add(key, offset, length, hash);
        if (entry >= keyGroups.length) {
            keyGroups = Arrays.copyOf(keyGroups, 2 * entry + 8);
        }
        keyGroups[entry] = keyGroup;
        stored.set(entry, isStored);
        removed.clear(entry);
        values.reset(entry);
        return entry;
    }
}
