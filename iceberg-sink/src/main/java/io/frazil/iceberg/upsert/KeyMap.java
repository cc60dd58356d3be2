package io.frazil.iceberg.upsert;

import io.frazil.core.bytes.Bytes;
import io.frazil.log.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.function.LongPredicate;
import net.openhft.chronicle.bytes.BytesStore;
import net.openhft.chronicle.bytes.RandomDataInput;
import net.openhft.chronicle.hash.AbstractData;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import net.openhft.chronicle.map.ExternalMapQueryContext;
import net.openhft.chronicle.map.MapEntry;
import org.jspecify.annotations.Nullable;

/**
 * Longs by key, in a Chronicle Map. Its file is mapped, so the operating system decides how much of it is in memory. It
 * is never opened again: a crash can leave a Chronicle Map locked and short of keys. Serves one thread.
 *
 * <p>Entries are of one size. A key of up to 15 bytes is held as it is, and a longer one as 120 bits of its SHA-256.
 */
final class KeyMap implements AutoCloseable {
    /** What stands for no value. */
    static final long NONE = -1;

    private static final int KEY_BYTES = 16;
    private static final byte DIGESTED = -1;
    private static final long MIN_CAPACITY = 1 << 14;
    private static final int GROWTH = 4;

    static {
        // The analytics are also left out of the build.
        System.setProperty("chronicle.analytics.disable", "true");
        System.setProperty("chronicle.announcer.disable", "true");
        System.setProperty("chronicle.disk.monitor.disable", "true");
    }

    private final Storage storage;
    private final Path folder;
    private final Buffer key = new Buffer(KEY_BYTES);
    private final Buffer value = new Buffer(Long.BYTES);
    private final MessageDigest sha256;
    private final byte[] digest;
    private ChronicleMap<byte[], byte[]> map;
    private long capacity;
    private long size;

    /** An empty map, in a folder that it empties first. It grows when it holds more than expected. */
    KeyMap(Storage storage, Path folder, long expectedKeys) {
        this.storage = storage;
        this.folder = folder;
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
        digest = new byte[sha256.getDigestLength()];
        storage.delete(folder);
        storage.createFolder(folder);
        capacity = Math.max(MIN_CAPACITY, 2 * expectedKeys);
        map = create(capacity);
    }

    /** Gives a key another value if it has one that {@code isOutdated}, and returns whether it did. */
    boolean replace(Bytes keyForm, LongPredicate isOutdated, long newValue) {
        try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(encode(keyForm))) {
            query.writeLock().lock();
            MapEntry<byte[], byte[]> entry = query.entry();
            if (entry == null || !isOutdated.test(valueOf(entry))) {
                return false;
            }
            value.store.writeLong(0, newValue);
            entry.doReplaceValue(value);
            return true;
        }
    }

    /** Returns the value that the key had. */
    long put(Bytes keyForm, long newValue) {
        if (size == capacity) {
            grow();
        }
        value.store.writeLong(0, newValue);
        long old = put(map, encode(keyForm), value);
        size += old == NONE ? 1 : 0;
        return old;
    }

    /** Returns the value that the key had. */
    long remove(Bytes keyForm) {
        try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(encode(keyForm))) {
            query.writeLock().lock();
            MapEntry<byte[], byte[]> entry = query.entry();
            long old = valueOf(entry);
            if (entry != null) {
                entry.doRemove();
                size--;
            }
            return old;
        }
    }

    @Override
    public void close() {
        map.close();
        storage.delete(folder);
    }

    /** A Chronicle Map has a fixed size, so its entries move to a larger one. */
    private void grow() {
        ChronicleMap<byte[], byte[]> larger = create(capacity * GROWTH);
        try (ChronicleMap<byte[], byte[]> old = map) {
            map = larger;
            old.forEachEntry(entry -> put(larger, entry.key(), entry.value()));
        }
        storage.delete(fileFor(capacity));
        capacity *= GROWTH;
    }

    private static long put(ChronicleMap<byte[], byte[]> map, Data<byte[]> key, Data<byte[]> value) {
        try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(key)) {
            query.writeLock().lock();
            MapEntry<byte[], byte[]> entry = query.entry();
            long old = valueOf(entry);
            if (entry == null) {
                query.absentEntry().doInsert(value);
            } else {
                entry.doReplaceValue(value);
            }
            return old;
        }
    }

    private static long valueOf(@Nullable MapEntry<byte[], byte[]> entry) {
        return entry == null
                ? NONE
                : entry.value().bytes().readLong(entry.value().offset());
    }

    private ChronicleMap<byte[], byte[]> create(long entries) {
        try {
            return ChronicleMapBuilder.of(byte[].class, byte[].class)
                    .constantKeySizeBySample(key.array)
                    .constantValueSizeBySample(value.array)
                    .entries(entries)
                    .checksumEntries(false)
                    .skipCloseOnExitHook(true)
                    .createPersistedTo(fileFor(entries).toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path fileFor(long entries) {
        return folder.resolve("keys-" + entries);
    }

    /** The last byte is the key's length, or says that the rest is a digest. */
    private Buffer encode(Bytes keyForm) {
        int length = keyForm.length();
        if (length < KEY_BYTES) {
            System.arraycopy(keyForm.array(), 0, key.array, 0, length);
            Arrays.fill(key.array, length, KEY_BYTES, (byte) length);
            return key;
        }
        try {
            sha256.update(keyForm.array(), 0, length);
            sha256.digest(digest, 0, digest.length);
        } catch (DigestException e) {
            throw new IllegalStateException("the buffer has the digest's length", e);
        }
        System.arraycopy(digest, 0, key.array, 0, KEY_BYTES - 1);
        key.array[KEY_BYTES - 1] = DIGESTED;
        return key;
    }

    /** An array as Chronicle reads it. Given the array itself, Chronicle would wrap it anew for each call. */
    private static final class Buffer extends AbstractData<byte[]> {
        final byte[] array;
        final BytesStore<?, byte[]> store;

        Buffer(int length) {
            array = new byte[length];
            store = BytesStore.wrap(array);
        }

        @Override
        public RandomDataInput bytes() {
            return store;
        }

        @Override
        public long offset() {
            return 0;
        }

        @Override
        public long size() {
            return array.length;
        }

        @Override
        public byte[] get() {
            return array;
        }

        @Override
        public byte[] getUsing(byte[] unused) {
            return array.clone();
        }
    }
}
