package io.frazil.core.batch;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/** Owns the columns of one dataflow, cursor or statement, and frees them all at once. Not thread-safe. */
public final class Workspace implements AutoCloseable {
    private final BufferAllocator allocator;
    private final List<Column> columns = new ArrayList<>();

    public Workspace(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    public BufferAllocator allocator() {
        return allocator;
    }

    /** An empty column. It takes no memory until it is appended to. */
    public Column newColumn(SqlType type) {
        Column column = new Column(type, allocator);
        columns.add(column);
        return column;
    }

    public Batch newBatch(List<SqlType> types) {
        Column[] made = new Column[types.size()];
        for (int i = 0; i < made.length; i++) {
            made[i] = newColumn(types.get(i));
        }
        return Batch.of(made, newColumn(SqlType.INT8));
    }

    /** Empties every column and frees its memory. Columns that are used again must be closed again. */
    @Override
    public void close() {
        columns.forEach(Column::release);
    }
}
