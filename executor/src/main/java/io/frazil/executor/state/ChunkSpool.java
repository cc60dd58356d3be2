package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryRun;
import java.util.ArrayList;
import java.util.List;

/**
 * Chunks of bytes, numbered from 0 as they are appended, for the intermediate results of an ad-hoc query. It relieves
 * itself, and a chunk that has been spilled is not kept when it is read.
 */
public final class ChunkSpool extends SpillingState {
    private static final int ARRAY_OVERHEAD = 24;

    private final ColdState cold;
    private final Bytes key = new Bytes();
    private final List<byte[]> hotChunks = new ArrayList<>();
    private int spilled;
    private long hotBytes;

    ChunkSpool(ColdState cold, MemoryBudget budget) {
        super(budget);
        this.cold = cold;
    }

    public int size() {
        return spilled + hotChunks.size();
    }

    public void append(Bytes chunk) {
        hotChunks.add(chunk.toArray());
        hotBytes += ARRAY_OVERHEAD + chunk.length();
        relieve();
    }

    /** Points {@code reader} at a chunk, which may have been copied to {@code buffer}, and returns it. */
    public ByteReader read(int number, Bytes buffer, ByteReader reader) {
        if (number >= spilled) {
            byte[] chunk = hotChunks.get(number - spilled);
            return reader.reset(chunk, 0, chunk.length);
        }
        if (!cold.get(keyOf(number), buffer)) {
            throw new IllegalStateException("spilled chunk " + number + " is missing");
        }
        return reader.reset(buffer);
    }

    /** Starts again from chunk 0. New chunks overwrite the spilled ones. */
    public void clear() {
        dropHotEntries();
        spilled = 0;
        relieve();
    }

    @Override
    public long memoryBytes() {
        return hotBytes;
    }

    @Override
    void writeChanges() {
        if (hotChunks.isEmpty()) {
            return;
        }
        EntryRun changes = new EntryRun();
        for (int i = 0; i < hotChunks.size(); i++) {
            byte[] chunk = hotChunks.get(i);
            keyOf(spilled + i);
            changes.put(key.array(), 0, key.length(), chunk, 0, chunk.length);
        }
        cold.write(changes);
    }

    @Override
    void dropHotEntries() {
        spilled += hotChunks.size();
        hotChunks.clear();
        hotBytes = 0;
    }

    private Bytes keyOf(int number) {
        return key.clear().appendInt(number);
    }
}
