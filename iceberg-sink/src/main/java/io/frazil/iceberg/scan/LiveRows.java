package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.decode.ParquetFooter.RowGroup;
import io.frazil.iceberg.decode.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Reads a data file that has deletes, with the fields that they compare, and copies out the rows that are left. */
final class LiveRows implements FileCursor {
    /** What deletes rows of a file that was written at {@code sequenceNumber}. */
    record Deletions(PositionDeleteIndex positions, List<EqualityDeletes> equalities, long sequenceNumber) {}

    private final Deletions deletions;
    private final Workspace workspace;
    private final FileCursor stored;
    private final Batch wanted;
    private final List<Batch> keys = new ArrayList<>();
    private final Batch batch;
    private final boolean[] deleted = new boolean[Batch.FULL_ROWS];
    private final int[] live = new int[Batch.FULL_ROWS];

    LiveRows(
            StoredFile file,
            Deletions deletions,
            Projection projection,
            Predicate<RowGroup> groups,
            Batch batch,
            BufferAllocator allocator) {
        this.deletions = deletions;
        this.batch = batch;
        List<NestedField> fields = new ArrayList<>(projection.fields());
        List<SqlType> types = new ArrayList<>(batch.types());
        for (EqualityDeletes equality : deletions.equalities()) {
            fields.addAll(equality.fields());
            types.addAll(equality.types());
        }
        workspace = new Workspace(allocator);
        Batch read = workspace.newBatch(types);
        wanted = read.select(IntStream.range(0, batch.width()).toArray());
        int first = batch.width();
        for (EqualityDeletes equality : deletions.equalities()) {
            int end = first + equality.fields().size();
            keys.add(read.select(IntStream.range(first, end).toArray()));
            first = end;
        }
        stored = file.read(new Projection(fields, projection.constants(), projection.names()), groups, read);
    }

    @Override
    public @Nullable Batch next() {
        if (stored.next() == null) {
            return null;
        }
        Arrays.fill(deleted, false);
        long first = stored.position(0);
        deletions
                .positions()
                .forEachInRange(first, first + wanted.size(), position -> deleted[(int) (position - first)] = true);
        for (int i = 0; i < keys.size(); i++) {
            deletions.equalities().get(i).mark(keys.get(i), deletions.sequenceNumber(), deleted);
        }
        int count = 0;
        for (int row = 0; row < wanted.size(); row++) {
            live[count] = row;
            count += deleted[row] ? 0 : 1;
        }
        batch.clear();
        if (count == wanted.size()) {
            batch.appendRange(wanted, 0, count);
        } else {
            batch.appendRows(wanted, live, count);
        }
        return batch;
    }

    @Override
    public long position(int row) {
        return stored.position(live[row]);
    }

    @Override
    public void close() {
        try (workspace) {
            stored.close();
        }
    }
}
