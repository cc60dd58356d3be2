package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryRun;
import java.util.Arrays;

/**
 * Changes to a relation of the layout {@link RelationLayout.Kind#KEYED}.
 *
 * <p>Once a whole epoch is added up, each key has at most one row coming and one going, so it can be put or deleted
 * without reading what is stored. An epoch too large for memory is added up in a temporary space.
 */
final class KeyedChanges implements EpochChanges {
    private final RecentRuns runs;
    private final long chunkBytes;
    private final RowKeys keys;

    /** Each change as its key, its row, and the length of the key. */
    private final KeySums changed;

    private final Bytes entry = new Bytes();
    private final ByteReader reader = new ByteReader();

    KeyedChanges(RecentRuns runs, long chunkBytes, RelationLayout layout, KeySums changed) {
        this.runs = runs;
        this.chunkBytes = chunkBytes;
        this.keys = new RowKeys(layout);
        this.changed = changed;
    }

    @Override
    public void accept(Batch changes) {
        for (int row = 0; row < changes.size(); row++) {
            int keyLength = keys.of(changes, row, entry).length();
            RowForm.write(changes, row, entry);
            changed.add(entry.appendInt(keyLength), changes.weight(row));
        }
        changed.relieveMemory();
    }

    @Override
    public void endEpoch() {
        try (Layer sums = changed.scan()) {
            apply(sums);
        } finally {
            discard();
        }
    }

    @Override
    public void discard() {
        changed.clear();
    }

    private void apply(Layer sums) {
        EntryRun result = new EntryRun();
        Bytes key = new Bytes();
        boolean more = sums.next();
        while (more) {
            key.set(sums.key().array(), 0, keyLength(sums.key()));
            boolean put = false;
            do {
                long weight = reader.reset(sums.value()).readSignedVarint();
                if (weight > 1 || (weight == 1 && put)) {
                    throw new IllegalStateException("two rows of a relation have the same key");
                }
                if (weight == 1) {
                    Bytes change = sums.key();
                    int rowLength = change.length() - key.length() - Integer.BYTES;
                    result.put(key.array(), 0, key.length(), change.array(), key.length(), rowLength);
                    put = true;
                }
                more = sums.next();
            } while (more && hasKey(sums.key(), key));
            if (!put) {
                result.delete(key.array(), 0, key.length());
            }
            if (result.memoryBytes() > chunkBytes) {
                runs.add(result);
                result = new EntryRun();
            }
        }
        runs.add(result);
    }

    private static int keyLength(Bytes change) {
        return Bytes.intAt(change.array(), change.length() - Integer.BYTES);
    }

    private static boolean hasKey(Bytes change, Bytes key) {
        return Arrays.equals(change.array(), 0, keyLength(change), key.array(), 0, key.length());
    }
}
