package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * A write batch, built here in the form that RocksDB serializes and logs it in. A native call for each entry would cost
 * as much as storing the entry does.
 */
final class EntryBatch {
    private static final int FULL_BYTES = 256 << 10;
    private static final int DELETION = 0;
    private static final int PUT = 1;

    private final Bytes form = new Bytes();
    private int count;

    /** Adds a put or, with no value, a deletion. */
    void add(Space space, Bytes key, @Nullable Bytes value) {
        if (count++ == 0) {
            // A sequence number, which RocksDB fills in, and the count.
            form.clear().appendLong(0).appendInt(0);
        }
        form.appendByte(value == null ? DELETION : PUT);
        form.appendVarint((long) Space.PREFIX_LENGTH + key.length())
                .appendLong(space.prefix())
                .append(key);
        if (value != null) {
            form.appendVarint(value.length()).append(value);
        }
    }

    boolean isFull() {
        return count > 0 && form.length() >= FULL_BYTES;
    }

    /** Writes the entries, if there are any, and starts again. */
    void drainTo(RocksDB rocks, WriteOptions options) throws RocksDBException {
        if (count > 0) {
            Bytes.putInt(form.array(), Long.BYTES, Integer.reverseBytes(count));
            count = 0;
            try (WriteBatch batch = new WriteBatch(form.toArray())) {
                rocks.write(options, batch);
            }
        }
    }
}
