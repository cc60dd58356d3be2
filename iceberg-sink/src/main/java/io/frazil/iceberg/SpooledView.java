package io.frazil.iceberg;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.memory.ReferenceCount;
import io.frazil.core.type.Field;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.History;
import io.frazil.log.spool.Spool;
import io.frazil.log.spool.TailCursor;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot, and the spool from that snapshot's boundary to the view's own. Neither changes when later commits land,
 * and the spool is pinned, so no row is seen twice or missed.
 */
final class SpooledView implements SinkView {
    private final List<Field> fields;
    private final HistoryReader historyReader;
    private final History history;
    private final Spool spool;
    private final Boundary end;
    private final ReferenceCount references;

    SpooledView(List<Field> fields, HistoryReader historyReader, History history, Spool spool, Boundary end) {
        this.fields = fields;
        this.historyReader = historyReader;
        this.history = history;
        this.spool = spool;
        this.end = end;
        long start = history.upTo().position();
        spool.pin(start);
        references = new ReferenceCount(() -> spool.unpin(start));
    }

    @Override
    public long rows() {
        refuseDeletes();
        return history.tableRows()
                + end.marker().rows()
                - history.upTo().marker().rows();
    }

    @Override
    public BatchCursor scan(int[] columns, BufferAllocator allocator) {
        refuseDeletes();
        return new Scan(columns, allocator);
    }

    @Override
    public SinkView retain() {
        references.retain();
        return this;
    }

    @Override
    public void close() {
        references.release();
    }

    private void refuseDeletes() {
        if (history.hasDeleteFiles()) {
            throw SqlException.unsupported("reading a sink whose table has delete files");
        }
    }

    /** History, then the tail. Each distinct column is read once, however often it is asked for. */
    private final class Scan implements BatchCursor {
        private final Workspace workspace;
        private final Batch read;
        private final Batch shown;
        private final List<BatchCursor> parts;
        private int part;
        private long bareRows;
        private boolean closed;

        Scan(int[] columns, BufferAllocator allocator) {
            int[] distinct = Arrays.stream(columns).distinct().sorted().toArray();
            workspace = new Workspace(allocator);
            read = workspace.newBatch(
                    Arrays.stream(distinct).mapToObj(i -> fields.get(i).type()).toList());
            shown = read.select(Arrays.stream(columns)
                    .map(column -> Arrays.binarySearch(distinct, column))
                    .toArray());
            if (columns.length == 0) {
                bareRows = rows();
                parts = List.of();
            } else {
                BatchCursor tail =
                        new TailCursor(spool.read(history.upTo().position(), end.position()), distinct, read);
                Long snapshotId = history.snapshotId();
                parts = snapshotId == null
                        ? List.of(tail)
                        : List.of(historyReader.scan(snapshotId, distinct, read), tail);
            }
            references.retain();
        }

        @Override
        public @Nullable Batch next() {
            if (bareRows > 0) {
                read.endRow(bareRows);
                bareRows = 0;
                return shown;
            }
            for (; part < parts.size(); part++) {
                if (parts.get(part).next() != null) {
                    return shown;
                }
            }
            return null;
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                try (workspace) {
                    parts.forEach(BatchCursor::close);
                } finally {
                    references.release();
                }
            }
        }
    }
}
