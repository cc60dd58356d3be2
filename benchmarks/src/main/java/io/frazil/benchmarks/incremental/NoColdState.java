package io.frazil.benchmarks.incremental;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryRun;
import org.jspecify.annotations.Nullable;

/** Stands under a state that is never evicted or frozen. */
final class NoColdState implements ColdState {
    @Override
    public boolean isKnownEmpty() {
        return true;
    }

    @Override
    public boolean get(Bytes key, Bytes value) {
        throw unexpected();
    }

    @Override
    public EntryCursor scan(byte[] from, byte @Nullable [] to, boolean descending) {
        throw unexpected();
    }

    @Override
    public void write(EntryRun changes) {
        throw unexpected();
    }

    private static IllegalStateException unexpected() {
        return new IllegalStateException("state left memory although the budget has no limit");
    }
}
