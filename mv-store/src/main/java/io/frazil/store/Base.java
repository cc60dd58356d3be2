package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.memory.ReferenceCount;
import org.rocksdb.ReadOptions;
import org.rocksdb.ReadTier;
import org.rocksdb.Snapshot;

/** RocksDB as it stood between two of the writer's tasks. */
final class Base {
    private final Database database;
    private final long lastTask;
    private final Snapshot snapshot;
    private final ReadOptions options;
    private final ReadOptions cachedOnly;
    private final ReferenceCount references;

    Base(Database database, long lastTask) {
        this.database = database;
        this.lastTask = lastTask;
        database.references().retain();
        snapshot = database.rocks().getSnapshot();
        options = new ReadOptions().setSnapshot(snapshot);
        cachedOnly = new ReadOptions().setSnapshot(snapshot).setReadTier(ReadTier.BLOCK_CACHE_TIER);
        references = new ReferenceCount(() -> {
            options.close();
            cachedOnly.close();
            database.rocks().releaseSnapshot(snapshot);
            database.references().release();
        });
    }

    /** The number of the last task whose writes this holds. */
    long lastTask() {
        return lastTask;
    }

    ReferenceCount references() {
        return references;
    }

    boolean get(Space space, Bytes key, Bytes value) {
        return database.get(options, space, key, value);
    }

    /** As {@link #get}, but throws {@link WouldBlock} rather than read the disk. */
    boolean getCached(Space space, Bytes key, Bytes value) {
        if (database.rows().get(lastTask, space, key, value)) {
            return true;
        }
        boolean found = database.get(cachedOnly, space, key, value);
        if (found) {
            database.rows().put(lastTask, space, key, value);
        }
        return found;
    }

    Layer scan(Space space, KeyRange range) {
        return new StoredLayer(database.rocks(), snapshot, space, range);
    }
}
