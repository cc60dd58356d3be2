package io.frazil.iceberg.archive;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.iceberg.archive.OffsetIndex.Group;
import io.frazil.iceberg.archive.OffsetIndex.IndexedFile;
import io.frazil.iceberg.decode.Projection;
import io.frazil.iceberg.decode.RowGroupReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Reads an archive by offset and by time. The lake is first touched by a read. Thread-safe. */
public final class ArchiveReader {
    private static final Duration PROBE_PATIENCE = Duration.ofSeconds(2);

    private final ArchiveTable table;
    private final Semaphore probe = new Semaphore(1);
    private volatile @Nullable SqlException outage;
    private volatile @Nullable OffsetIndex kept;

    public ArchiveReader(ArchiveTable table) {
        this.table = table;
    }

    /** The end of the row group that holds an offset. */
    public long endOfGroup(int partition, long offset) {
        return withIndex(index -> index.groups(partition, offset, offset + 1).stream()
                .mapToLong(group -> group.bounds().lastOffset() + 1)
                .min()
                .orElseThrow(() -> new SqlException(
                        SqlState.DATA_CORRUPTED, table + " lacks offset " + offset + " of partition " + partition)));
    }

    /** Gives the row groups that may hold some of a range, until it is {@code done}. A row may come twice. */
    public void read(int partition, long from, long to, BatchConsumer rows, BooleanSupplier done) {
        withIndex(index -> {
            // Not the server's allocator: stopping does not wait for a read that waits for the lake.
            try (BufferAllocator allocator = new RootAllocator();
                    Workspace workspace = new Workspace(allocator)) {
                Batch batch = workspace.newBatch(Field.types(table.columns()));
                for (Group group : index.groups(partition, from, to)) {
                    try (SeekableInputStream stream = group.input().newStream()) {
                        RowGroupReader reader = group.rows().open(stream, index.projection(), batch);
                        while (!done.getAsBoolean() && reader.next()) {
                            rows.accept(batch);
                        }
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return index;
        });
    }

    /** The first offset, from {@code from} on, of a row group that may have a time of at least {@code millis}. */
    public OptionalLong skipOlder(int partition, long from, long millis) {
        // An index that lacks the newest files would give no error, only a wrong answer.
        OptionalLong found = withIndex(index -> skipOlder(index, partition, from, millis));
        if (found.isEmpty()) {
            kept = null;
            found = withIndex(index -> skipOlder(index, partition, from, millis));
        }
        return found;
    }

    private static OptionalLong skipOlder(OffsetIndex index, int partition, long from, long millis) {
        long first = Long.MAX_VALUE;
        for (IndexedFile file : index.files(partition, from, Long.MAX_VALUE)) {
            if (file.bounds().newest() >= millis && file.bounds().firstOffset() < first) {
                for (Group group : index.groups(file)) {
                    if (group.bounds().newest() >= millis && group.bounds().overlaps(partition, from, first)) {
                        first = group.bounds().firstOffset();
                    }
                }
            }
        }
        return first == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(Math.max(from, first));
    }

    /** While the lake is away one reader at a time finds that out again, so that the others keep their threads. */
    private <T> T withIndex(Function<OffsetIndex, T> use) {
        SqlException known = outage;
        boolean probes = known != null;
        if (known != null && !awaitTurnToProbe()) {
            throw known;
        }
        try {
            T result = withCurrentIndex(use);
            outage = null;
            return result;
        } catch (RuntimeException e) {
            SqlException reason = table.known().explain("read", e);
            // Whatever the cause, the records may yet come back, and a client should try again.
            SqlException failure = new SqlException(SqlState.IO_ERROR, reason.getMessage());
            outage = reason.state() == SqlState.DATA_CORRUPTED ? null : failure;
            throw failure;
        } finally {
            if (probes) {
                probe.release();
            }
        }
    }

    private boolean awaitTurnToProbe() {
        try {
            return probe.tryAcquire(PROBE_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** An index is kept until it fails, which it does once the table has grown or its files have been replaced. */
    private <T> T withCurrentIndex(Function<OffsetIndex, T> use) {
        OffsetIndex old = kept;
        if (old != null) {
            try {
                return use.apply(old);
            } catch (RuntimeException outdated) {
                kept = null;
            }
        }
        Table current = table.known().api(table.known().open(location -> {}));
        Projection projection =
                new Projection(table.columnsIn(current.schema()).schema().columns(), Map.of(), null);
        OffsetIndex index = new OffsetIndex(current, projection);
        kept = index;
        return use.apply(index);
    }
}
