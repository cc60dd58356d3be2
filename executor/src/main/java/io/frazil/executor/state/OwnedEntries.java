package io.frazil.executor.state;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryRun;
import org.jspecify.annotations.Nullable;

/** One worker's part of a cold state, the rest of which belongs to the others. */
record OwnedEntries(ColdState whole, KeyGroups owned) implements ColdState {
    @Override
    public boolean isKnownEmpty() {
        return whole.isKnownEmpty();
    }

    @Override
    public boolean get(Bytes key, Bytes value) {
        return whole.get(key, value);
    }

    /** A bound that is given lies in an owned key group, or just after one. */
    @Override
    public EntryCursor scan(byte[] from, byte @Nullable [] to, boolean descending) {
        return whole.scan(
                from.length > 0 ? from : new byte[] {(byte) owned.first()},
                to != null || owned.end() == KeyGroups.COUNT ? to : new byte[] {(byte) owned.end()},
                descending);
    }

    @Override
    public void write(EntryRun changes) {
        for (int i = 0; i < changes.size(); i++) {
            if (!owned.contain(changes.page(i)[changes.keyOffset(i)])) {
                throw new IllegalStateException("an operator keeps state under a key that its worker does not own");
            }
        }
        whole.write(changes);
    }
}
