package io.frazil.kafka.decode;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.Workspace;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.kafka.source.BadRecord;
import io.frazil.kafka.source.DecodedBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/**
 * A row for each record that is not malformed, with null for a bad value. Readers that use no column with a bad value
 * share the columns; the others get a copy without those rows.
 */
final class DecodedRows implements DecodedBatch, AutoCloseable {
    private final Workspace workspace;
    private final int[] columns;
    private final Batch all;
    private final Batch filtered;
    private final BitSet[] badRows;
    private final BitSet leftOut = new BitSet();
    private List<BadRecord> badRecords = new ArrayList<>();

    /** Holds {@code columns}, which are sorted indexes into {@code fields}. */
    DecodedRows(List<Field> fields, int[] columns, BufferAllocator allocator) {
        this.columns = columns;
        workspace = new Workspace(allocator);
        List<SqlType> types = Arrays.stream(columns)
                .mapToObj(column -> fields.get(column).type())
                .toList();
        all = workspace.newBatch(types);
        filtered = workspace.newBatch(types);
        badRows = types.stream().map(type -> new BitSet()).toArray(BitSet[]::new);
    }

    @Override
    public Batch rows(int[] wanted) {
        int[] slots = new int[wanted.length];
        leftOut.clear();
        for (int i = 0; i < slots.length; i++) {
            slots[i] = slotOf(wanted[i]);
            leftOut.or(badRows[slots[i]]);
        }
        if (leftOut.isEmpty()) {
            return all.select(slots);
        }
        filtered.clear();
        for (int row = leftOut.nextClearBit(0); row < all.size(); row = leftOut.nextClearBit(row + 1)) {
            filtered.appendRow(all, row, 1);
        }
        return filtered.select(slots);
    }

    @Override
    public List<BadRecord> badRecords() {
        return badRecords;
    }

    @Override
    public void close() {
        workspace.close();
    }

    Column column(int column) {
        return all.column(slotOf(column));
    }

    /** The number of rows and bad records together. */
    int size() {
        return all.size() + badRecords.size();
    }

    /** Notes a malformed record, or a bad value in the row that is being added. */
    void addBad(BadRecord bad) {
        badRecords.add(bad);
        if (bad.column() != BadRecord.WHOLE_RECORD) {
            badRows[slotOf(bad.column())].set(all.size());
        }
    }

    void endRow() {
        all.endRow(1);
    }

    void clear() {
        all.clear();
        badRecords = new ArrayList<>();
        for (BitSet rows : badRows) {
            rows.clear();
        }
    }

    private int slotOf(int column) {
        int slot = Arrays.binarySearch(columns, column);
        if (slot < 0) {
            throw new IllegalArgumentException("the reader was not made for column " + column);
        }
        return slot;
    }
}
