package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.error.WouldBlock;
import io.frazil.core.state.KeySelection;
import io.frazil.engine.catalog.Body;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.executor.Operators;
import io.frazil.iceberg.Sink;
import io.frazil.iceberg.SinkView;
import io.frazil.iceberg.SourceOffset;
import io.frazil.iceberg.Warehouse;
import io.frazil.iceberg.scan.LakeTable;
import io.frazil.iceberg.source.SourceTable;
import io.frazil.kafka.cdc.Capture;
import io.frazil.kafka.sink.TopicSink;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.Offsets;
import io.frazil.store.IndexVersion;
import io.frazil.store.RelationLayout;
import io.frazil.store.RelationVersion;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** One relation at one epoch. Immutable and thread-safe. */
public sealed interface Contents {
    BatchCursor scan(ScanRequest request);

    /** Reads a few rows by their keys, for a reader without writes, or throws {@link WouldBlock}. */
    default BatchCursor scanAtOnce(List<Integer> columns, KeySelection keys, BufferAllocator allocator) {
        throw new WouldBlock();
    }

    /** What a query must raise rather than read the rows. */
    default Optional<SqlException> error() {
        return Optional.empty();
    }

    default void raiseError() {
        Optional<SqlException> error = error();
        if (error.isPresent()) {
            throw error.get();
        }
    }

    /** The same rows under the columns that a transaction has given the relation but not yet committed. */
    default Contents as(CatalogEntry altered) {
        return this;
    }

    /** How many rows a scan gives, about, or 0 if that is not known. */
    default long rows() {
        return 0;
    }

    /** The topic that the relation reads, if it is a source or a table with a connector. */
    default Optional<Source> input() {
        return Optional.empty();
    }

    /** Called once, when nobody reads the epoch any more. */
    default void close() {}

    /** A relation whose rows the store holds. */
    sealed interface Stored extends Contents {
        RelationVersion version();

        @Override
        default BatchCursor scanAtOnce(List<Integer> columns, KeySelection keys, BufferAllocator allocator) {
            return version().scanAtOnce(columns, keys, allocator);
        }
    }

    /** An index. A scan of it names columns of its relation. */
    record Index(IndexVersion index) implements Contents {
        @Override
        public BatchCursor scan(ScanRequest request) {
            throw new IllegalStateException("an index is read with its relation");
        }

        public BatchCursor scan(Stored relation, ScanRequest request) {
            return index.scan(
                    relation.version(), request.columns(), request.keys(), request.allocator(), request.writes());
        }
    }

    /** A table. */
    record Table(
            RelationVersion version, long rows, @Nullable Source topic) implements Stored {
        @Override
        public Optional<Source> input() {
            return Optional.ofNullable(topic);
        }

        @Override
        public void close() {
            input().ifPresent(Source::close);
        }

        public static RelationLayout layoutOf(CatalogEntry table) {
            return RelationLayout.keyed(table.layout().types(), table.layout().key())
                    .withAdded(table.body() instanceof Body.Table body ? body.added() : DeadLetters.added());
        }

        @Override
        public Contents as(CatalogEntry altered) {
            return new Table(version.as(layoutOf(altered)), rows, topic);
        }

        @Override
        public BatchCursor scan(ScanRequest request) {
            return version.scan(request.columns(), request.keys(), request.allocator(), request.writes());
        }
    }

    /** A materialized view, with the errors of the rows that it lacks. */
    record View(
            CatalogEntry entry,
            RelationVersion version,
            RelationVersion errors,
            long rows,
            long stateBytes,
            BufferAllocator allocator)
            implements Stored {
        @Override
        public BatchCursor scanAtOnce(List<Integer> columns, KeySelection keys, BufferAllocator reader) {
            if (!errors.isKnownEmpty()) {
                throw new WouldBlock();
            }
            return version.scanAtOnce(columns, keys, reader);
        }

        @Override
        public BatchCursor scan(ScanRequest request) {
            return version.scan(request.columns(), request.keys(), request.allocator());
        }

        @Override
        public Optional<SqlException> error() {
            if (errors.isKnownEmpty()) {
                return Optional.empty();
            }
            try (BatchCursor cursor = scanErrors()) {
                Batch first = cursor.next();
                return first == null
                        ? Optional.empty()
                        : Optional.of(RowErrors.read(first, 0)
                                .withHint("The " + entry.describe()
                                        + " can be read again once that row is changed or deleted, or after ALTER"
                                        + " MATERIALIZED VIEW " + entry.displayName() + " SET (on_error = 'skip')."));
            }
        }

        BatchCursor scanErrors() {
            return errors.scan(RowErrors.COLUMNS, KeySelection.ALL, allocator);
        }
    }

    /** A source: those of its records from {@code start} up to {@code applied} that are {@code retained} and not {@code rejected}. */
    record Source(
            CatalogEntry entry,
            Body.Source body,
            Feed feed,
            Offsets start,
            Offsets applied,
            Feed.Retained retained,
            @Nullable RelationVersion rejected,
            Operators operators)
            implements Contents {
        @Override
        public Optional<Source> input() {
            return Optional.of(this);
        }

        @Override
        public BatchCursor scan(ScanRequest request) {
            return new SourceScan(this, request);
        }

        @Override
        public Contents as(CatalogEntry altered) {
            return new Source(
                    altered, (Body.Source) altered.body(), feed, start, applied, retained, rejected, operators);
        }

        @Override
        public long rows() {
            Offsets first = first();
            return IntStream.range(0, applied.partitions())
                    .mapToLong(partition -> Math.max(0, applied.offset(partition) - first.offset(partition)))
                    .sum();
        }

        @Override
        public void close() {
            retained.release().run();
        }

        /** Where a scan begins. */
        Offsets first() {
            return Offsets.of(
                    applied.partitions(),
                    partition ->
                            Math.max(start.offset(partition), retained.start().offset(partition)));
        }

        /** The same source without the records that a sink has committed. */
        public Source after(List<SourceOffset> committed) {
            Offsets later = start;
            for (SourceOffset offset : committed) {
                if (offset.topicId().equals(body.origin().topicId())
                        && offset.offset() > later.offset(offset.partition())) {
                    later = later.with(offset.partition(), offset.offset());
                }
            }
            return new Source(entry, body, feed, later, applied, retained, rejected, operators);
        }
    }

    /**
     * A {@code postgres-cdc} source, which has no rows of its own.
     *
     * @param offset how far its log has been applied
     * @param originPosition how far that is in the origin's log, or 0 if nothing has been applied since the start
     * @param changes how many rows it has copied and changed
     */
    record Captures(CatalogEntry entry, Capture capture, long offset, long originPosition, long changes)
            implements Contents {
        @Override
        public BatchCursor scan(ScanRequest request) {
            throw hasNoRows(entry);
        }

        public boolean isPaused() {
            return ((Body.CaptureSource) entry.body()).paused();
        }

        public static SqlException hasNoRows(CatalogEntry source) {
            return new SqlException(SqlState.WRONG_OBJECT_TYPE, source.describe() + " has no rows of its own")
                    .withHint("CREATE TABLE name (*) FROM " + source.displayName()
                            + " TABLE 'schema.table' captures a table.");
        }
    }

    /** A relation that lies in an Iceberg table. */
    sealed interface InLake extends Contents {
        /** The table as it is now, whatever the epoch. It asks the catalog, and blocks. */
        LakeTable loadTable();
    }

    /** An Iceberg source. Its rows belong to no epoch, and are read from the table alone. */
    record OutsideTable(SourceTable table, Warehouse warehouse) implements InLake {
        @Override
        public BatchCursor scan(ScanRequest request) {
            throw new IllegalStateException("an Iceberg source is read at a snapshot");
        }

        @Override
        public LakeTable loadTable() {
            return table.load(warehouse::catalog);
        }

        @Override
        public Contents as(CatalogEntry altered) {
            return new OutsideTable(((Body.IcebergSource) altered.body()).table(), warehouse);
        }
    }

    /**
     * A sink: committed history and the tail.
     *
     * @param width how many columns it has, to which a transaction may be adding
     * @param roots the tables and sources that feed it, directly or not
     */
    record History(Sink sink, SinkView view, int width, Set<Long> roots, long stateBytes) implements InLake {
        @Override
        public BatchCursor scan(ScanRequest request) {
            if (request.columns().stream().anyMatch(column -> column >= width)) {
                throw SqlException.unsupported("reading uncommitted changes to the columns of a sink")
                        .withHint("Commit them first.");
            }
            return view.scan(request.columnIndexes(), request.lakeResources());
        }

        @Override
        public LakeTable loadTable() {
            return view.loadTable();
        }

        @Override
        public long rows() {
            return view.rows();
        }

        @Override
        public void close() {
            view.close();
        }
    }

    /**
     * A sink to Kafka, which keeps none of its rows.
     *
     * @param roots the tables and sources that feed it, directly or not
     */
    record Sent(CatalogEntry entry, TopicSink sink, Set<Long> roots, long messages, long stateBytes)
            implements Contents {
        @Override
        public BatchCursor scan(ScanRequest request) {
            throw new SqlException(
                            SqlState.WRONG_OBJECT_TYPE,
                            entry.describe() + " cannot be read: it sends its rows to Kafka")
                    .withHint("A source on its topic reads them.");
        }
    }

    /** A blackhole sink, which knows only how many rows its query has. */
    record Discarded(CatalogEntry entry, long rows, long stateBytes) implements Contents {
        @Override
        public BatchCursor scan(ScanRequest request) {
            throw new SqlException(
                            SqlState.WRONG_OBJECT_TYPE, entry.describe() + " cannot be read: it discards its rows")
                    .withHint("A materialized view of the same query keeps them.");
        }
    }

    /** A view or sink that is no longer maintained. */
    record Failed(SqlException failure) implements Contents {
        @Override
        public BatchCursor scan(ScanRequest request) {
            throw failure;
        }

        @Override
        public Optional<SqlException> error() {
            return Optional.of(failure);
        }
    }
}
