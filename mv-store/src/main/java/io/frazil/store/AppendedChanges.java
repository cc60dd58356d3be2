package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.EntryRun;

/** Changes to a relation of the layout {@link RelationLayout.Kind#APPENDED}. */
final class AppendedChanges implements EpochChanges {
    private final RecentRuns runs;
    private final ChunkLimit limit;
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();
    private EntryRun added = new EntryRun();
    private long nextNumber;

    AppendedChanges(RecentRuns runs, ChunkLimit limit, long nextNumber) {
        this.runs = runs;
        this.limit = limit;
        this.nextNumber = nextNumber;
    }

    @Override
    public void accept(Batch changes) {
        for (int row = 0; row < changes.size(); row++) {
            if (changes.weight(row) < 0) {
                throw new IllegalStateException("a row was retracted from an append-only relation");
            }
            RowForm.write(changes, row, value.clear().appendSignedVarint(changes.weight(row)));
            added.put(key.clear().appendLong(nextNumber++), value);
        }
        if (limit.isReachedAt(added.memoryBytes())) {
            endEpoch();
        }
    }

    @Override
    public void discard() {
        limit.clear();
    }

    @Override
    public void endEpoch() {
        limit.clear();
        runs.add(added);
        added = new EntryRun();
    }
}
