package io.frazil.iceberg.archive;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.commit.OwnedTable;
import io.frazil.iceberg.commit.TableOwner;
import io.frazil.iceberg.commit.UnsettledFiles;
import io.frazil.iceberg.parquet.DataFileWriter;
import io.frazil.iceberg.upkeep.Upkeep;
import io.frazil.iceberg.upkeep.UpkeepSettings;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;

/** Appends ranges of offsets to an archive, each exactly once, and keeps the table in shape. Serves one thread. */
public final class ArchiveWriter implements AutoCloseable {
    /** A JSON array with, for each partition, the offset after its last archived record. */
    private static final String ENDS = "frazil.archive-ends";

    /** Records are never changed, so an old snapshot only serves another engine's query that is still running. */
    private static final UpkeepSettings UPKEEP =
            new UpkeepSettings(true, true, Duration.ofHours(6).toMillis(), UpkeepSettings.DEFAULT.thinAfter());

    private final ArchiveTable table;
    private final BooleanSupplier closing;
    private final UnsettledFiles unsettled;
    private final OwnedTable owned;
    private final Upkeep upkeep;
    private long[] ends = {};

    /** The offsets of a partition from {@code from} up to {@code to}. */
    public record Range(int partition, long from, long to) {}

    /**
     * Touches only {@code folder}, which is for this archive alone.
     *
     * @param closing is asked often, and ends the work that is under way
     */
    public ArchiveWriter(ArchiveTable table, Storage storage, Path folder, BooleanSupplier closing) {
        this.table = table;
        this.closing = closing;
        unsettled = new UnsettledFiles(storage, folder);
        owned = new OwnedTable(table.known(), new Owner(), unsettled);
        upkeep = new Upkeep(
                owned,
                UPKEEP,
                metadata -> table.columnsIn(metadata.schema()),
                snapshot -> false,
                rewrite -> rewrite.commit(owned),
                InstantSource.system());
    }

    /** Finds out how far the table has come, and clears away what an attempt left. Call it first, and after a failure. */
    public void recover() {
        explained(() -> {
            owned.release();
            owned.tidy();
            ends = endsOf(owned.current());
        });
    }

    /** Each partition's {@link #end} as the table has it now. This writes nothing. */
    public long[] readEnds() {
        explained(() -> ends = endsOf(owned.current()));
        return ends.clone();
    }

    /** The offset after a partition's last archived record. */
    public long end(int partition) {
        return at(ends, partition);
    }

    /** Commits some ranges together. None may begin before its partition's {@link #end}. */
    public void append(List<Range> ranges, Function<Range, BatchCursor> records) {
        explained(() -> {
            Table target = owned.own();
            long[] next = Arrays.copyOf(
                    ends,
                    ranges.stream().mapToInt(range -> range.partition() + 1).reduce(ends.length, Math::max));
            List<DataFile> files = new ArrayList<>();
            for (Range range : ranges) {
                if (range.from() < next[range.partition()]) {
                    throw new IllegalStateException("it already has offset " + range.from());
                }
                try (BatchCursor rows = records.apply(range)) {
                    files.addAll(write(target, range, rows));
                }
                next[range.partition()] = range.to();
            }
            owned.commitSnapshot(properties(next), OwnedTable.appending(files));
            ends = next;
        });
    }

    /** Merges small files and expires snapshots for a while, and says how soon there is more to do. */
    public Duration keepUp(BooleanSupplier shouldYield) {
        return upkeep.step(() -> closing.getAsBoolean() || shouldYield.getAsBoolean());
    }

    @Override
    public void close() {
        try (unsettled) {
            owned.release();
        }
    }

    private List<DataFile> write(Table target, Range range, BatchCursor rows) {
        try (DataFileWriter files =
                DataFileWriter.of(target, table.columnsIn(target.schema()), DataFileWriter.Placements.IGNORED)) {
            long count = 0;
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                if (closing.getAsBoolean()) {
                    throw new CancellationException("the archive is closing");
                }
                files.write(batch, row -> true);
                count += batch.size();
            }
            if (count != range.to() - range.from()) {
                throw new IllegalStateException("only " + count + " records of " + range + " could be read");
            }
            return files.finish();
        }
    }

    private void explained(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            throw table.known().explain("commit to", e);
        }
    }

    private static Map<String, String> properties(long[] ends) {
        return Map.of(ENDS, Arrays.stream(ends).mapToObj(Long::toString).collect(Collectors.joining(",", "[", "]")));
    }

    private long[] endsOf(TableMetadata metadata) {
        String text = metadata.property(ENDS, "[]");
        try {
            return Arrays.stream(text.split("[\\[\\],]", -1))
                    .filter(part -> !part.isEmpty())
                    .mapToLong(Long::parseLong)
                    .toArray();
        } catch (NumberFormatException e) {
            throw new SqlException(
                    SqlState.DATA_CORRUPTED, "property " + ENDS + " of " + table + " has been altered", e);
        }
    }

    private static long at(long[] offsets, int partition) {
        return partition < offsets.length ? offsets[partition] : 0;
    }

    private final class Owner implements TableOwner {
        @Override
        public void catchUp(TableMetadata found) {
            long[] stored = endsOf(found);
            for (int partition = 0; partition < ends.length; partition++) {
                if (at(stored, partition) < ends[partition]) {
                    throw table.known().conflict("has lost commits of partition " + partition);
                }
            }
            ends = stored;
        }

        @Override
        public Map<String, String> summary() {
            return properties(ends);
        }
    }
}
