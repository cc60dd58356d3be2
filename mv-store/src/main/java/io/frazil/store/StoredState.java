package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.state.ColdState;
import io.frazil.core.state.EntryCursor;
import io.frazil.core.state.EntryRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operator's cold state. It needs no snapshot: only its owner writes the space, and a run that the writer is part
 * way through is still in front of the database.
 */
final class StoredState implements ColdState {
    private final Database database;
    private final Space space;
    private final FrozenRuns frozen;

    StoredState(Database database, BackgroundWriter writer, Space space, boolean isEmpty) {
        this.database = database;
        this.space = space;
        frozen = new FrozenRuns(writer, space, Combining.REPLACE, isEmpty);
    }

    @Override
    public boolean isKnownEmpty() {
        return frozen.neverWritten();
    }

    @Override
    public boolean get(Bytes key, Bytes value) {
        return switch (SortedRun.find(frozen.unstored(), key, value)) {
            case PRESENT -> true;
            case DELETED -> false;
            case UNKNOWN -> !isKnownEmpty() && database.get(space, key, value);
        };
    }

    @Override
    public EntryCursor scan(byte[] from, byte @Nullable [] to, boolean descending) {
        KeyRange range = new KeyRange(from, to, descending);
        List<SortedRun> runs = frozen.unstored();
        return MergedLayers.contents(
                runs, isKnownEmpty() ? null : database.scan(space, range), range, Combining.REPLACE);
    }

    @Override
    public void write(EntryRun changes) {
        if (changes.size() > 0) {
            frozen.freeze(List.of(new SortedRun(changes)));
        }
    }
}
