package io.frazil.iceberg;

import static java.util.Objects.requireNonNull;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.memory.ReferenceCount;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.SinkState.Boundary;
import io.frazil.iceberg.SinkState.History;
import io.frazil.iceberg.scan.BareRows;
import io.frazil.iceberg.scan.LakeScan;
import io.frazil.iceberg.scan.LakeTable;
import io.frazil.iceberg.scan.ScanResources;
import io.frazil.iceberg.scan.Tail;
import io.frazil.iceberg.upsert.NetTail;
import io.frazil.iceberg.upsert.RowKeys;
import io.frazil.log.spool.ChunkReader;
import io.frazil.log.spool.Spool;
import io.frazil.log.spool.TailCursor;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot, and the spool from that snapshot's boundary to the view's own. Neither changes when later commits land,
 * and both are pinned, so no row is seen twice or missed.
 */
final class SpooledView implements SinkView {
    private final HistoryReader historyReader;
    private final History history;
    private final Spool spool;
    private final Boundary end;
    private final ReferenceCount references;

    SpooledView(HistoryReader historyReader, History history, Spool spool, Boundary end) {
        this.historyReader = historyReader;
        this.history = history;
        this.spool = spool;
        this.end = end;
        long start = history.upTo().position();
        Long snapshotId = history.snapshotId();
        spool.pin(start);
        if (snapshotId != null) {
            historyReader.pins().pin(snapshotId);
        }
        references = new ReferenceCount(() -> {
            if (snapshotId != null) {
                historyReader.pins().unpin(snapshotId);
            }
            spool.unpin(start);
        });
    }

    @Override
    public long rows() {
        return history.tableRows() + tailRows();
    }

    @Override
    public BatchCursor scan(int[] columns, ScanResources resources) {
        Long snapshotId = history.snapshotId();
        LakeScan.Base base =
                snapshotId == null ? null : new LakeScan.Base(() -> historyReader.having(snapshotId), snapshotId);
        Tail tail;
        if (historyReader.definition().isUpsert()) {
            tail = new Upserts();
        } else if (columns.length > 0) {
            tail = (read, batch) -> new TailCursor(readTail(), read, batch);
        } else if (history.hasDeleteFiles()) {
            tail = (read, batch) -> new BareRows(tailRows(), batch);
        } else {
            base = null;
            tail = (read, batch) -> new BareRows(rows(), batch);
        }
        references.retain();
        return new LakeScan(types(), columns, base, tail, resources, references::release);
    }

    @Override
    public LakeTable loadTable() {
        return historyReader.load();
    }

    @Override
    public void close() {
        references.release();
    }

    private List<SqlType> types() {
        return Field.types(historyReader.definition().columns());
    }

    private long tailRows() {
        return end.marker().rows() - history.upTo().marker().rows();
    }

    private ChunkReader readTail() {
        return spool.read(history.upTo().position(), end.position());
    }

    private final class Upserts implements Tail {
        private @Nullable NetTail netted;

        @Override
        public List<Integer> key() {
            return historyReader.definition().key();
        }

        @Override
        public void forEachReplacedKey(Consumer<Bytes> action) {
            netted = NetTail.of(SpooledView.this::readTail, action);
        }

        @Override
        public KeyEncoder newKeyEncoder() {
            return new RowKeys(key().stream().map(types()::get).toList())::of;
        }

        @Override
        public BatchCursor read(int[] columns, Batch batch) {
            return requireNonNull(netted).cursor(columns, batch);
        }
    }
}
