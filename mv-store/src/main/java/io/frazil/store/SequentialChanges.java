package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryOrder;
import io.frazil.core.state.EntryRun;

/**
 * Changes to a keyed relation that make sense one by one, as a table's do: a key's row goes before its next one comes.
 * The last change of a key decides, so nothing is added up, and rows that arrive in key order are copied only once.
 */
final class SequentialChanges implements EpochChanges {
    private final RecentRuns runs;
    private final long chunkBytes;
    private final RowKeys keys;
    private final Bytes key = new Bytes();
    private final Bytes row = new Bytes();
    private EntryRun changed = new EntryRun();
    private boolean ascending = true;

    SequentialChanges(RecentRuns runs, long chunkBytes, RelationLayout layout) {
        this.runs = runs;
        this.chunkBytes = chunkBytes;
        keys = new RowKeys(layout);
    }

    @Override
    public void accept(Batch changes) {
        for (int index = 0; index < changes.size(); index++) {
            keys.of(changes, index, key);
            int last = changed.size() - 1;
            int order = last < 0 ? -1 : EntryOrder.compareKey(changed, last, key.array(), 0, key.length());
            if (order == 0) {
                changed.truncate(last);
            }
            ascending &= order <= 0;
            if (changes.weight(index) < 0) {
                changed.delete(key.array(), 0, key.length());
            } else {
                RowForm.write(changes, index, row.clear());
                changed.put(key, row);
            }
        }
        if (changed.memoryBytes() > chunkBytes) {
            endEpoch();
        }
    }

    @Override
    public void endEpoch() {
        runs.add(ascending ? changed : lastOfEachKey());
        changed = new EntryRun();
        ascending = true;
    }

    private EntryRun lastOfEachKey() {
        EntryRun result = new EntryRun();
        int[] order = EntryOrder.byKey(changed);
        for (int i = 0; i < order.length; i++) {
            int entry = order[i];
            if (i + 1 < order.length && EntryOrder.compareKeys(changed, entry, order[i + 1]) == 0) {
                continue;
            }
            key.set(changed.page(entry), changed.keyOffset(entry), changed.keyLength(entry));
            if (changed.isDeletion(entry)) {
                result.delete(key.array(), 0, key.length());
            } else {
                result.put(key, row.set(changed.page(entry), changed.valueOffset(entry), changed.valueLength(entry)));
            }
        }
        return result;
    }
}
