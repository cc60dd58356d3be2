package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryOrder;
import io.frazil.core.state.EntryRun;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a keyed relation that make sense one by one, as a table's do: a key's row goes before its next one comes.
 * The last change of a key decides, so nothing is added up, and rows that arrive in key order are copied only once.
 */
final class SequentialChanges implements EpochChanges {
    private final RecentRuns runs;
    private final ChunkLimit limit;
    private final RowKeys keys;
    private final Bytes key = new Bytes();
    private final Bytes row = new Bytes();
    private EntryRun changed = new EntryRun();
    private boolean ascending = true;
    private long runsAdded;

    /** Finds keys in {@link #changed}. It is made when it is first needed. */
    private @Nullable WriteIndex index;

    SequentialChanges(RecentRuns runs, ChunkLimit limit, RelationLayout layout) {
        this.runs = runs;
        this.limit = limit;
        keys = new RowKeys(layout);
    }

    @Override
    public void accept(Batch changes) {
        for (int at = 0; at < changes.size(); at++) {
            boolean adds = changes.weight(at) >= 0;
            if (adds) {
                RowForm.write(changes, at, row.clear());
            }
            add(keys.of(changes, at, key), adds ? row : null);
        }
        relieveMemory();
    }

    RowKeys keys() {
        return keys;
    }

    long runsAdded() {
        return runsAdded;
    }

    /** Puts a row or, without one, deletes. */
    void add(Bytes at, @Nullable Bytes value) {
        int last = changed.size() - 1;
        int order = last < 0 ? -1 : EntryOrder.compareKey(changed, last, at.array(), 0, at.length());
        if (order == 0) {
            if (index != null) {
                index.removeLast();
            }
            changed.truncate(last);
        }
        ascending &= order <= 0;
        if (value == null) {
            changed.delete(at.array(), 0, at.length());
        } else {
            changed.put(at, value);
        }
        if (index != null) {
            index.addNext();
        }
    }

    void relieveMemory() {
        if (limit.isReachedAt(changed.memoryBytes())) {
            endEpoch();
        }
    }

    /** Looks among the changes that are not in a run yet. */
    SortedRun.Presence find(Bytes wanted, Bytes found) {
        if (index == null) {
            index = new WriteIndex(changed);
        }
        int entry = index.newest(wanted, changed.size());
        if (entry == WritePart.NONE) {
            return SortedRun.Presence.UNKNOWN;
        }
        if (changed.isDeletion(entry)) {
            return SortedRun.Presence.DELETED;
        }
        changed.readValue(entry, found);
        return SortedRun.Presence.PRESENT;
    }

    @Override
    public void discard() {
        limit.clear();
    }

    @Override
    public void endEpoch() {
        limit.clear();
        runs.add(ascending ? changed : lastOfEachKey());
        changed = new EntryRun();
        ascending = true;
        index = null;
        runsAdded++;
    }

    private EntryRun lastOfEachKey() {
        EntryRun result = new EntryRun();
        int[] order = EntryOrder.byKey(changed);
        for (int i = 0; i < order.length; i++) {
            int entry = order[i];
            if (i + 1 < order.length && EntryOrder.compareKeys(changed, entry, order[i + 1]) == 0) {
                continue;
            }
            changed.readKey(entry, key);
            if (changed.isDeletion(entry)) {
                result.delete(key.array(), 0, key.length());
            } else {
                result.put(key, changed.readValue(entry, row));
            }
        }
        return result;
    }
}
