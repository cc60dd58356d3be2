package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;

/** The writing end of a table or view, used by one thread at a time. Readers use a {@link StoreSnapshot}. */
public final class StoredRelation implements BatchConsumer, AutoCloseable {
    private final Space space;
    private final RelationLayout layout;
    private final RecentRuns runs;
    private final EpochChanges changes;
    private boolean changed;
    private long generation;

    StoredRelation(Space space, RelationLayout layout, RecentRuns runs, EpochChanges changes) {
        this.space = space;
        this.layout = layout;
        this.runs = runs;
        this.changes = changes;
    }

    /** Takes changes in any order. They need make sense only once the epoch's are all added up. */
    @Override
    public void accept(Batch batch) {
        changed = true;
        changes.accept(batch);
    }

    /** Says that changes have come in another way than by {@link #accept}. */
    void noteChange() {
        changed = true;
    }

    /** Makes the changes so far part of the next snapshot. */
    public void endEpoch() {
        if (changed) {
            changed = false;
            generation++;
            changes.endEpoch();
        }
    }

    /** Between epochs, makes everything part of the next checkpoint. */
    public void freeze() {
        runs.freeze();
    }

    /** Only within {@link BackgroundWriter#withBase}. */
    RelationVersion versionOver(Base base) {
        return new RelationVersion(space, layout, generation, runs.unstored(), runs.storedIsEmpty() ? null : base);
    }

    /** Gives back the relation's memory. Snapshots that have been taken stay readable. */
    @Override
    public void close() {
        changes.discard();
        runs.discard();
    }
}
