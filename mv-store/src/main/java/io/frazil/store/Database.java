package io.frazil.store;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.memory.ReferenceCount;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/** The open RocksDB. It closes when the store and every snapshot have let go of it, so no reader outlives it. */
final class Database {
    private static final int BLOOM_BITS_PER_KEY = 10;
    private static final long LEAST_WRITE_BUFFER_BYTES = 16 << 20;
    private static final int FILES_PER_COMPACTION = 4;
    private static final int CACHE_SHARD_BITS = 3;
    private static final double INDEX_SHARE_OF_CACHE = 0.6;

    private final RocksDB rocks;
    private final RowCache rows;
    private final ReadOptions latest;
    private final ReferenceCount references;

    private Database(RocksDB rocks, RowCache rows, List<AbstractNativeReference> settings) {
        this.rocks = rocks;
        this.rows = rows;
        latest = new ReadOptions();
        references = new ReferenceCount(() -> {
            latest.close();
            rocks.close();
            settings.forEach(AbstractNativeReference::close);
        });
    }

    /** Opens the database with {@code memoryBytes} to divide between its caches and two write buffers. */
    static Database open(Path folder, long memoryBytes) throws IOException {
        if (folder.toString().codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
            // RocksDB is given the path in JNI's variant of UTF-8, which spells these characters differently.
            throw SqlException.unsupported("a path with an emoji or another character beyond U+FFFF")
                    .withHint("Move the data folder, or reach it through a symbolic link.");
        }
        // Unpacked among the system's temporary files, the native library would be left there by every crash.
        NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
        RocksDB.loadLibrary();
        long rowBytes = memoryBytes / 8;
        LRUCache cache = new LRUCache(memoryBytes / 2 - rowBytes, CACHE_SHARD_BITS, false, INDEX_SHARE_OF_CACHE);
        BloomFilter filter = new BloomFilter(BLOOM_BITS_PER_KEY);
        long writeBufferBytes = Math.max(LEAST_WRITE_BUFFER_BYTES, memoryBytes / 4);
        Options options = new Options()
                .setCreateIfMissing(true)
                .setDisableAutoCompactions(true)
                .setTableFormatConfig(new BlockBasedTableConfig()
                        .setBlockCache(cache)
                        .setFilterPolicy(filter)
                        // A file's whole index or filter, once it no longer fit the cache, would be read for every key.
                        .setIndexType(IndexType.kTwoLevelIndexSearch)
                        .setPartitionFilters(true)
                        .setPinTopLevelIndexAndFilter(true)
                        .setCacheIndexAndFilterBlocks(true)
                        .setCacheIndexAndFilterBlocksWithHighPriority(true)
                        .setPinL0FilterAndIndexBlocksInCache(true))
                // What is in the first two levels is soon rewritten, so compressing it would be wasted.
                .setCompressionPerLevel(List.of(
                        CompressionType.NO_COMPRESSION,
                        CompressionType.NO_COMPRESSION,
                        CompressionType.LZ4_COMPRESSION))
                .setBottommostCompressionType(CompressionType.LZ4_COMPRESSION)
                .setWriteBufferSize(writeBufferBytes)
                // Each compaction of new files rewrites the whole level below them, so that must not be much larger.
                .setLevel0FileNumCompactionTrigger(FILES_PER_COMPACTION)
                .setMaxBytesForLevelBase(2 * FILES_PER_COMPACTION * writeBufferBytes)
                .setMaxWriteBufferNumber(2)
                .setMaxFileOpeningThreads(Runtime.getRuntime().availableProcessors())
                .setAllowFAllocate(false)
                .setAvoidFlushDuringShutdown(true)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setStatsDumpPeriodSec(0)
                .setStatsPersistPeriodSec(0);
        List<AbstractNativeReference> settings = List.of(options, filter, cache);
        try {
            return new Database(RocksDB.open(options, folder.toString()), new RowCache(rowBytes), settings);
        } catch (RocksDBException e) {
            settings.forEach(AbstractNativeReference::close);
            throw failure(e);
        }
    }

    static SqlException failure(RocksDBException cause) {
        Status status = cause.getStatus();
        return status != null && status.getCode() == Status.Code.Corruption
                ? new SqlException(SqlState.DATA_CORRUPTED, "stored data is damaged: " + cause.getMessage(), cause)
                : new SqlException(SqlState.IO_ERROR, "storage failed: " + cause.getMessage(), cause);
    }

    void startCompacting() {
        try {
            rocks.enableAutoCompaction(List.of(rocks.getDefaultColumnFamily()));
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    RocksDB rocks() {
        return rocks;
    }

    RowCache rows() {
        return rows;
    }

    ReferenceCount references() {
        return references;
    }

    boolean get(Space space, Bytes key, Bytes value) {
        return get(latest, space, key, value);
    }

    @SuppressWarnings("UnusedException") // A read that may use only the cache has missed it, which is no failure.
    boolean get(ReadOptions options, Space space, Bytes key, Bytes value) {
        // The value's buffer first carries the stored key: RocksDB copies the key before it writes the value.
        int keyLength = value.clear().appendLong(space.prefix()).append(key).length();
        try {
            byte[] buffer = value.array();
            int length = rocks.get(options, buffer, 0, keyLength, buffer, 0, buffer.length);
            if (length == RocksDB.NOT_FOUND) {
                return false;
            }
            if (length > buffer.length) {
                value.clear().append(rocks.get(options, space.stored(key.toArray())));
            } else {
                value.clear().extend(length);
            }
            return true;
        } catch (RocksDBException e) {
            if (e.getStatus() != null && e.getStatus().getCode() == Status.Code.Incomplete) {
                throw new WouldBlock();
            }
            throw failure(e);
        }
    }

    Layer scan(Space space, KeyRange range) {
        return new StoredLayer(rocks, null, space, range);
    }

    boolean isEmpty(Space space) {
        try (Layer layer = scan(space, KeyRange.ALL)) {
            return !layer.next();
        }
    }
}
