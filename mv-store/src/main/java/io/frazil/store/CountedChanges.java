package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;

/** Changes to a relation of the layout {@link RelationLayout.Kind#COUNTED}. Counts add up, so any part can go early. */
final class CountedChanges implements EpochChanges {
    /** Appends to an empty buffer the key under which a row is counted. */
    interface Encoder {
        void write(Batch rows, int row, Bytes key);
    }

    private final Encoder encoder;
    private final RecentRuns runs;
    private final ChunkLimit limit;
    private final WeightedKeys rows = new WeightedKeys();
    private final Bytes encoded = new Bytes();

    CountedChanges(RecentRuns runs, ChunkLimit limit, Encoder encoder) {
        this.encoder = encoder;
        this.runs = runs;
        this.limit = limit;
    }

    @Override
    public void accept(Batch changes) {
        for (int row = 0; row < changes.size(); row++) {
            encoder.write(changes, row, encoded.clear());
            rows.add(encoded, changes.weight(row));
        }
        if (limit.isReachedAt(rows.memoryBytes())) {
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
        runs.add(rows.drain());
    }
}
