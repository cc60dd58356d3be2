package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;

/** The entries that RocksDB holds for a range of one space. */
final class StoredLayer implements Layer {
    private final Slice lower;
    private final Slice upper;
    private final ReadOptions options;
    private final RocksIterator iterator;
    private final boolean descending;
    private final Bytes key = new Bytes();
    private final Bytes value = new Bytes();
    private byte[] buffer = new byte[256];
    private boolean started;
    private boolean ended;

    StoredLayer(RocksDB rocks, @Nullable Snapshot snapshot, Space space, KeyRange range) {
        lower = new Slice(space.stored(range.from));
        upper = new Slice(range.to == null ? space.end() : space.stored(range.to));
        options = new ReadOptions()
                .setSnapshot(snapshot)
                .setIterateLowerBound(lower)
                .setIterateUpperBound(upper);
        iterator = rocks.newIterator(options);
        descending = range.descending;
    }

    @Override
    public boolean next() {
        if (ended) {
            return false;
        }
        step();
        if (!iterator.isValid()) {
            ended = true;
            try {
                iterator.status();
            } catch (RocksDBException e) {
                throw Database.failure(e);
            }
            return false;
        }
        int length = iterator.key(buffer);
        if (length > buffer.length) {
            buffer = iterator.key();
        }
        key.set(buffer, Space.PREFIX_LENGTH, length - Space.PREFIX_LENGTH);
        return true;
    }

    private void step() {
        if (started && descending) {
            iterator.prev();
        } else if (started) {
            iterator.next();
        } else if (descending) {
            iterator.seekToLast();
        } else {
            iterator.seekToFirst();
        }
        started = true;
    }

    @Override
    public Bytes key() {
        return key;
    }

    @Override
    public Bytes value() {
        int length = iterator.value(buffer);
        if (length > buffer.length) {
            buffer = iterator.value();
        }
        return value.set(buffer, 0, length);
    }

    @Override
    public boolean isDeletion() {
        return false;
    }

    @Override
    public void close() {
        ended = true;
        iterator.close();
        options.close();
        upper.close();
        lower.close();
    }
}
