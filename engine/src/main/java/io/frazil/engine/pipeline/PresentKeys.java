package io.frazil.engine.pipeline;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.executor.state.MapState;
import io.frazil.executor.state.MapValues;
import io.frazil.executor.state.StateSet;
import io.frazil.log.spool.ChangesByKey;

/** The keys that a sink's rows have, kept as state to check a primary key that its query does not vouch for. */
final class PresentKeys implements ChangesByKey.Presence, AutoCloseable {
    private static final int STATE_NUMBER = 0;

    private final StateSet states;
    private final MapState keys;

    PresentKeys(CatalogEntry sink, Resources resources) {
        states = new StateSet(resources.budget());
        keys = states.factory(() -> resources.store().state(sink.storage(), STATE_NUMBER))
                .newMap(new NoValues());
    }

    @Override
    public boolean add(Bytes key) {
        states.relieve();
        if (keys.find(key) != MapState.NONE) {
            return false;
        }
        keys.markChanged(keys.findOrAdd(key));
        return true;
    }

    @Override
    public void remove(Bytes key) {
        states.relieve();
        keys.remove(keys.findOrAdd(key));
    }

    long memoryBytes() {
        return keys.memoryBytes();
    }

    /** Hands all changes to the store. */
    void freeze() {
        states.freeze();
    }

    @Override
    public void close() {
        states.close();
    }

    private static final class NoValues implements MapValues {
        @Override
        public void reset(int entry) {}

        @Override
        public void load(int entry, ByteReader in) {}

        @Override
        public void save(int entry, Bytes out) {
            out.appendByte(1);
        }

        @Override
        public void clear() {}

        @Override
        public long memoryBytes() {
            return 0;
        }
    }
}
