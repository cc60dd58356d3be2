package io.frazil.engine.archive;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.iceberg.archive.ArchiveReader;
import io.frazil.iceberg.archive.ArchiveTable;
import io.frazil.kafka.archive.RowStore;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/** The rows of an archive's table. They count as durable once the archiver says so, and until then none does. */
final class LakeRows implements RowStore {
    private final ArchiveTable table;
    private final ArchiveReader reader;
    private volatile long[] ends = {};

    LakeRows(ArchiveTable table) {
        this.table = table;
        reader = new ArchiveReader(table);
    }

    void confirm(long[] confirmed) {
        ends = confirmed;
    }

    @Override
    public long endOffset(int partition) {
        long[] known = ends;
        return partition < known.length ? known[partition] : 0;
    }

    @Override
    public long endOfGroup(int partition, long from) {
        return reader.endOfGroup(partition, from);
    }

    @Override
    public void read(int partition, long from, long to, BatchConsumer rows, BooleanSupplier done) {
        reader.read(partition, from, to, rows, done);
    }

    @Override
    public OptionalLong skipOlder(int partition, long from, long timestamp) {
        return reader.skipOlder(partition, from, timestamp);
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
