package io.frazil.iceberg.upsert;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.scan.FileCursor;
import io.frazil.iceberg.scan.FileScanner;
import io.frazil.iceberg.schema.StoredColumns;
import io.frazil.log.Storage;
import io.frazil.log.spool.ByteDictionary;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.ObjLongConsumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/**
 * Where the row of each key is in a table: a file's number, then a position. It is changed ahead of each commit, and
 * thrown away if that fails. Serves one thread.
 */
final class RowIndex implements AutoCloseable {
    private static final int POSITION_BITS = 36;
    private static final long DELETED_KEYS_BYTES = 32L << 20;

    private final StoredColumns keyColumns;
    private final Runnable checkAborted;
    private final KeyMap places;
    private final RowKeys keys;
    private final List<@Nullable IndexedFile> byNumber = new ArrayList<>();
    private final Map<String, IndexedFile> byLocation = new HashMap<>();
    private final Queue<Integer> freeNumbers = new ArrayDeque<>();
    private final List<IndexedFile> losingRows = new ArrayList<>();

    /** Keys that are still in {@link #places}. Most get a new row, and one change of the map then does for both. */
    private final ByteDictionary deletedKeys = new ByteDictionary();

    /** Which of those have got one. */
    private final BitSet succeeded = new BitSet();

    RowIndex(Storage storage, Path folder, long expectedRows, StoredColumns keyColumns, Runnable checkAborted) {
        this.keyColumns = keyColumns;
        this.checkAborted = checkAborted;
        keys = new RowKeys(keyColumns.types());
        places = new KeyMap(storage, folder, expectedRows);
    }

    /** Adds the live rows of files that the table has. */
    void load(Table table, List<FileScanTask> tasks) {
        try (FileScanner scanner = new FileScanner(table)) {
            for (FileScanTask task : tasks) {
                IndexedFile file = add(task.file());
                file.deletes.addAll(task.deletes());
                scanKeys(scanner, task, (key, position) -> {
                    if (places.put(key, place(file, position)) != KeyMap.NONE) {
                        throw new SqlException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                "another engine has given the sink's Iceberg table two rows with one primary key");
                    }
                });
            }
        }
    }

    /** Adds a row of a file that is being written, in the place of the key's row if that has been deleted. */
    void insert(Bytes key, String location, long position) {
        int deleted = deletedKeys.find(key);
        boolean succeeds = deleted != ByteDictionary.MISSING && !succeeded.get(deleted);
        long old = places.put(key, place(at(location), position));
        if (succeeds) {
            succeeded.set(deleted);
            doom(old);
        } else if (old != KeyMap.NONE) {
            throw new DuplicateKey(key);
        }
    }

    /** Marks a key's row for deletion. A commit's deletions come before its insertions. */
    void delete(Bytes key) {
        if (deletedKeys.memoryBytes() < DELETED_KEYS_BYTES) {
            deletedKeys.add(key);
        } else {
            doom(places.remove(key));
        }
    }

    /**
     * Takes copies in the place of their sources. A copied row whose key has left the sources since is marked for
     * deletion.
     */
    void replace(Table table, Set<IndexedFile> sources, List<DataFile> copies) {
        LongPredicate isInSources = place -> sources.contains(fileOf(place));
        try (FileScanner scanner = new FileScanner(table)) {
            for (DataFile copy : copies) {
                IndexedFile file = add(copy);
                scanKeys(scanner, file.task(table, List.of()), (key, position) -> {
                    if (!places.replace(key, isInSources, place(file, position))) {
                        doom(file, position);
                    }
                });
            }
        }
        for (IndexedFile source : sources) {
            byLocation.remove(source.location);
            byNumber.set(source.number, null);
            freeNumbers.add(source.number);
        }
    }

    /** Takes note of a file that has been closed. */
    IndexedFile add(DataFile closed) {
        IndexedFile file = at(closed.location());
        file.setFile(closed);
        return file;
    }

    @Nullable
    IndexedFile find(String location) {
        return byLocation.get(location);
    }

    /** The files in which rows have been marked since the last call. */
    List<IndexedFile> takeLosingRows() {
        ByteReader stored = new ByteReader();
        Bytes key = new Bytes();
        for (int i = succeeded.nextClearBit(0); i < deletedKeys.size(); i = succeeded.nextClearBit(i + 1)) {
            deletedKeys.read(i, stored);
            doom(places.remove(key.set(stored.array(), stored.position(), stored.remaining())));
        }
        deletedKeys.clear();
        succeeded.clear();
        List<IndexedFile> taken = List.copyOf(losingRows);
        losingRows.clear();
        return taken;
    }

    @Override
    public void close() {
        places.close();
    }

    /** A key has no place if another engine has deleted its row. */
    private void doom(long place) {
        if (place != KeyMap.NONE) {
            doom(fileOf(place), place & ((1L << POSITION_BITS) - 1));
        }
    }

    private void doom(IndexedFile file, long position) {
        if (file.doom(position)) {
            losingRows.add(file);
        }
    }

    private IndexedFile at(String location) {
        IndexedFile file = byLocation.get(location);
        if (file == null) {
            if (freeNumbers.isEmpty()) {
                freeNumbers.add(byNumber.size());
                byNumber.add(null);
            }
            file = new IndexedFile(freeNumbers.remove(), location);
            byNumber.set(file.number, file);
            byLocation.put(location, file);
        }
        return file;
    }

    private IndexedFile fileOf(long place) {
        return requireNonNull(byNumber.get((int) (place >>> POSITION_BITS)));
    }

    private static long place(IndexedFile file, long position) {
        return ((long) file.number << POSITION_BITS) | position;
    }

    private void scanKeys(FileScanner scanner, FileScanTask task, ObjLongConsumer<Bytes> consumer) {
        try (BufferAllocator allocator = new RootAllocator();
                Workspace workspace = new Workspace(allocator);
                FileCursor rows =
                        scanner.read(task, keyColumns.schema().columns(), workspace.newBatch(keyColumns.types()))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                checkAborted.run();
                for (int row = 0; row < batch.size(); row++) {
                    consumer.accept(keys.of(batch, row), rows.position(row));
                }
            }
        }
    }
}
