package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryRun;
import org.jspecify.annotations.Nullable;

/** A state's cold entries, and those of them that have been deleted since it last wrote. Keys are cold keys. */
final class ColdEntries {
    private final ColdState cold;
    private KeyTable deleted = new KeyTable();
    private long storedCount;
    private boolean countKnown;
    private boolean allHot;

    ColdEntries(ColdState cold) {
        this.cold = cold;
        countKnown = cold.isKnownEmpty();
        allHot = countKnown;
    }

    /** Whether every cold entry is hot too, or deleted, so that nothing need be read. */
    boolean areAllHot() {
        return allHot;
    }

    /** The hot entries are gone, after being written. */
    void hotEntriesDropped() {
        allHot = countKnown && storedCount == 0;
    }

    boolean get(Bytes key, Bytes value) {
        return !allHot && !isDeleted(key) && cold.get(key, value);
    }

    /** The caller skips the keys that are {@linkplain #isDeleted deleted}. */
    EntryCursor scan(byte[] from, byte @Nullable [] to, boolean descending) {
        return cold.scan(from, to, descending);
    }

    boolean isDeleted(Bytes key) {
        return deleted.size() > 0 && deleted.find(key) != KeyTable.NONE;
    }

    /** Deletes an entry that is stored. */
    void delete(Bytes key) {
        deleted.add(key.array(), 0, key.length(), KeyHash.of(key));
    }

    /** Adds an entry to the changes that are about to be written, in place of any deletion of its key. */
    void put(Bytes key, Bytes value, boolean stored, EntryRun changes) {
        if (!stored) {
            int deletion = deleted.size() == 0 ? KeyTable.NONE : deleted.find(key);
            if (deletion == KeyTable.NONE) {
                storedCount++;
            } else {
                deleted.remove(deletion);
            }
        }
        changes.put(key, value);
    }

    /** Writes the changes together with the deletions. */
    void write(EntryRun changes) {
        if (deleted.numberLimit() > 0) {
            for (int number = 0; number < deleted.numberLimit(); number++) {
                ByteReader key = deleted.key(number);
                if (key.hasRemaining()) {
                    changes.delete(key.array(), key.position(), key.remaining());
                }
            }
            storedCount -= deleted.size();
            deleted = new KeyTable();
        }
        if (changes.size() > 0) {
            cold.write(changes);
        }
    }

    long memoryBytes() {
        return deleted.memoryBytes();
    }
}
