package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** Decodes some columns of a relation's entries. */
final class RowScan implements BatchCursor {
    private final Layer entries;
    private final RelationLayout layout;
    private final RelationLayout.Kind kind;
    private final Workspace workspace;
    /** The stored columns up to the last one that is wanted. */
    private final Batch decoded;

    private final boolean[] wanted;
    private final Batch result;
    private final ByteReader reader = new ByteReader();

    /** The first batches are small, because a query with a limit may want no more. */
    private int batchRows = 4;

    RowScan(Layer entries, RelationLayout layout, List<Integer> columns, BufferAllocator allocator) {
        this.entries = entries;
        this.layout = layout;
        kind = layout.kind();
        int[] indexes = new int[columns.size()];
        int width = 0;
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = columns.get(i);
            width = Math.max(width, indexes[i] + 1);
        }
        wanted = new boolean[width];
        for (int index : indexes) {
            wanted[index] = true;
        }
        workspace = new Workspace(allocator);
        decoded = workspace.newBatch(layout.types().subList(0, width));
        result = decoded.select(indexes);
    }

    @Override
    public @Nullable Batch next() {
        decoded.clear();
        batchRows = Math.min(Batch.FULL_ROWS, 4 * batchRows);
        while (result.size() < batchRows && !result.isFull() && entries.next()) {
            reader.reset(entries.value());
            long weight = kind == RelationLayout.Kind.KEYED ? 1 : reader.readSignedVarint();
            if (kind == RelationLayout.Kind.COUNTED) {
                reader.reset(entries.key());
            }
            for (int column = 0; column < wanted.length; column++) {
                if (!wanted[column]) {
                    RowForm.skip(reader);
                } else if (reader.hasRemaining()) {
                    RowForm.read(reader, decoded.column(column));
                } else {
                    layout.missing(column).appendTo(decoded.column(column));
                }
            }
            decoded.endRow(weight);
        }
        return result.isEmpty() ? null : result;
    }

    @Override
    public void close() {
        entries.close();
        workspace.close();
    }
}
