package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryRun;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A state's cold entries, and those of them that have been deleted since it last wrote. Keys are cold keys.
 *
 * <p>Loading entries only as they are asked for would never tell a state that it has them all, and every new key would
 * cost a read for ever after a restart. So each read also pays for a few entries of a <em>sweep</em> through all keys.
 */
final class ColdEntries {
    private static final int SWEPT_PER_READ = 4;
    private static final int SHORTEST_SWEEP = 64;
    private static final int LONGEST_SWEEP_BYTES = 1 << 20;
    /** Changes are handed over in runs of about this size, so that writing a large state does not double it. */
    private static final int RUN_BYTES = 16 << 20;

    private static final byte[] FIRST_KEY = {};

    private final ColdState cold;
    private final EvictedKeys evicted;
    private KeyTable deleted = new KeyTable();
    private EntryRun changes = new EntryRun();
    /** Every entry before this key is hot or deleted. */
    private byte[] sweptUntil = FIRST_KEY;

    private long sweepCredit;
    private boolean allHot;

    ColdEntries(ColdState cold, EvictedKeys evicted) {
        this.evicted = evicted;
        this.cold = cold;
        allHot = cold.isKnownEmpty();
    }

    /** Whether every cold entry is hot too, or deleted, so that nothing need be read. */
    boolean areAllHot() {
        return allHot;
    }

    /** Whether a map key or partition that is not hot, and has this hash, may have cold entries. */
    boolean mayHave(byte[] key, int offset, int length, int hash) {
        return !allHot && evicted.mayContain(key, offset, length, hash);
    }

    /** The entries of these map keys or partitions, which were all that was hot, are gone, after being written. */
    void hotEntriesDropped(KeyTable keys) {
        if (allHot) {
            evicted.restart();
        }
        evicted.addAll(keys);
        allHot = cold.isKnownEmpty();
        sweptUntil = FIRST_KEY;
        sweepCredit = 0;
    }

    /** Looks up a key that is not hot. */
    boolean get(Bytes key, Bytes value) {
        if (allHot) {
            return false;
        }
        sweepCredit += SWEPT_PER_READ;
        boolean swept = Arrays.compareUnsigned(key.array(), 0, key.length(), sweptUntil, 0, sweptUntil.length) < 0;
        return !swept && !isDeleted(key) && cold.get(key, value);
    }

    /** The caller skips the keys that are {@linkplain #isDeleted deleted}. */
    EntryCursor scan(byte[] from, byte @Nullable [] to, boolean descending) {
        sweepCredit += SWEPT_PER_READ;
        return cold.scan(from, to, descending);
    }

    boolean isSweepDue() {
        return sweepCredit >= SHORTEST_SWEEP;
    }

    /** Takes the sweep further. The loader must make each key hot, with the given value unless it is hot already. */
    void sweep(BiConsumer<Bytes, Bytes> loader) {
        long bytes = 0;
        try (EntryCursor cursor = cold.scan(sweptUntil, null, false)) {
            while (cursor.next()) {
                if (sweepCredit == 0 || bytes > LONGEST_SWEEP_BYTES) {
                    sweptUntil = cursor.key().toArray();
                    sweepCredit = 0;
                    return;
                }
                if (!isDeleted(cursor.key())) {
                    loader.accept(cursor.key(), cursor.value());
                }
                sweepCredit--;
                bytes += cursor.key().length() + cursor.value().length();
            }
        }
        sweepCredit = 0;
        allHot = true;
    }

    boolean isDeleted(Bytes key) {
        return deleted.size() > 0 && deleted.find(key) != KeyTable.NONE;
    }

    /** Deletes an entry that is stored. */
    void delete(Bytes key) {
        deleted.add(key.array(), 0, key.length(), KeyHash.of(key));
    }

    /** Writes an entry, at the latest in {@link #finishWriting}, in place of any deletion of its key. */
    void put(Bytes key, Bytes value) {
        if (isDeleted(key)) {
            deleted.remove(deleted.find(key));
        }
        changes.put(key, value);
        handOverIfLarge();
    }

    /** Writes the deletions, and the rest of what was put. */
    void finishWriting() {
        for (int number = 0; number < deleted.numberLimit(); number++) {
            ByteReader key = deleted.key(number);
            if (key.hasRemaining()) {
                changes.delete(key.array(), key.position(), key.remaining());
                handOverIfLarge();
            }
        }
        if (deleted.numberLimit() > 0) {
            deleted = new KeyTable();
        }
        if (changes.size() > 0) {
            handOver();
        }
    }

    long memoryBytes() {
        return deleted.memoryBytes();
    }

    private void handOverIfLarge() {
        if (changes.memoryBytes() >= RUN_BYTES) {
            handOver();
        }
    }

    private void handOver() {
        cold.write(changes);
        changes = new EntryRun();
    }
}
