package io.frazil.engine.system;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** Rows kept on the heap in the order they were added. */
public final class RowBuffer {
    private static final int CHUNK_BYTES = 1 << 20;

    private final List<SqlType> types;
    private final Map<Integer, UnaryOperator<String>> edits;
    private final List<Bytes> chunks = new ArrayList<>();

    public RowBuffer(List<SqlType> types) {
        this(types, Map.of());
    }

    /** The strings that are added to some columns are first edited. */
    RowBuffer(List<SqlType> types, Map<Integer, UnaryOperator<String>> edits) {
        this.types = types;
        this.edits = edits;
    }

    /** Adds a row of strings for text, booleans, numbers for the other words, lists for arrays, datums and nulls. */
    public RowBuffer add(@Nullable Object... values) {
        Bytes chunk = chunk().appendSignedVarint(1);
        Cell cell = new Cell();
        for (int column = 0; column < types.size(); column++) {
            Object value = values[column] instanceof String text
                    ? edits.getOrDefault(column, UnaryOperator.identity()).apply(text)
                    : values[column];
            write(value, types.get(column), cell, chunk);
        }
        return this;
    }

    private static void write(@Nullable Object value, SqlType type, Cell cell, Bytes out) {
        if (value == null) {
            cell.setNull();
        } else if (value instanceof Boolean flag) {
            cell.setBoolean(flag);
        } else if (value instanceof Float real) {
            cell.setDouble(real);
        } else if (value instanceof Number number) {
            cell.setLong(number.longValue());
        } else if (value instanceof Datum datum) {
            datum.get(cell);
        } else if (value instanceof List<?> elements) {
            Bytes array = cell.startBytes();
            elements.forEach(element -> write(element, type.asArray().element(), new Cell(), array));
        } else {
            cell.startBytes().appendUtf8((String) value);
        }
        RowForm.write(cell, type.isWord(), out);
    }

    /** Adds one copy of a row. */
    public void addRow(Batch rows, int row) {
        RowForm.write(rows, row, chunk().appendSignedVarint(1));
    }

    public void addAll(Batch rows) {
        RowForm.writeChanges(rows, chunk());
    }

    public BatchCursor scan(BufferAllocator allocator) {
        return scan(IntStream.range(0, types.size()).boxed().toList(), allocator);
    }

    public BatchCursor scan(List<Integer> columns, BufferAllocator allocator) {
        Workspace workspace = new Workspace(allocator);
        Batch decoded = workspace.newBatch(types);
        Batch selected =
                decoded.select(columns.stream().mapToInt(Integer::intValue).toArray());
        Iterator<Bytes> unread = chunks.iterator();
        ByteReader reader = new ByteReader();
        return new BatchCursor() {
            @Override
            public @Nullable Batch next() {
                if (!reader.hasRemaining() && unread.hasNext()) {
                    reader.reset(unread.next());
                }
                decoded.clear();
                RowForm.readChanges(reader, decoded);
                return decoded.isEmpty() ? null : selected;
            }

            @Override
            public void close() {
                workspace.close();
            }
        };
    }

    private Bytes chunk() {
        if (chunks.isEmpty() || chunks.get(chunks.size() - 1).length() >= CHUNK_BYTES) {
            chunks.add(new Bytes());
        }
        return chunks.get(chunks.size() - 1);
    }
}
