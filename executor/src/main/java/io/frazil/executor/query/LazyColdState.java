package io.frazil.executor.query;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryRun;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An empty cold state that is made only when it is used, which in most queries is never. */
final class LazyColdState implements ColdState {
    private final Supplier<ColdState> supplier;
    private @Nullable ColdState made;

    LazyColdState(Supplier<ColdState> supplier) {
        this.supplier = supplier;
    }

    @Override
    public boolean isKnownEmpty() {
        return made == null || made.isKnownEmpty();
    }

    @Override
    public boolean get(Bytes key, Bytes value) {
        return state().get(key, value);
    }

    @Override
    public EntryCursor scan(byte[] from, byte @Nullable [] to, boolean descending) {
        return state().scan(from, to, descending);
    }

    @Override
    public void write(EntryRun changes) {
        state().write(changes);
    }

    private ColdState state() {
        if (made == null) {
            made = supplier.get();
        }
        return made;
    }
}
