package io.frazil.store;

import io.frazil.core.state.ColdState;
import java.util.ArrayList;
import java.util.List;

/** Where one query spills. It costs nothing unless it is written to. */
public final class TemporarySpace implements AutoCloseable {
    private final Database database;
    private final BackgroundWriter writer;
    private final long owner;
    private final List<ColdState> states = new ArrayList<>();

    TemporarySpace(Database database, BackgroundWriter writer, long owner) {
        this.database = database;
        this.writer = writer;
        this.owner = owner;
    }

    public ColdState newState() {
        ColdState state = new StoredState(database, writer, new Space(owner, states.size()), true);
        states.add(state);
        return state;
    }

    @Override
    public void close() {
        if (!states.stream().allMatch(ColdState::isKnownEmpty)) {
            writer.drop(owner);
        }
        states.clear();
    }
}
