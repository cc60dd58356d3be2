package io.frazil.store;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.RowForm;
import io.frazil.core.batch.Workspace;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** Adds up changes of any size to their net effect. One thread gives it all of them, and then reads them once. */
public final class NetRows implements BatchConsumer, BatchCursor {
    private final KeySums sums;
    private final Workspace workspace;
    private final Batch result;
    private final Bytes encoded = new Bytes();
    private final ByteReader reader = new ByteReader();
    private @Nullable Layer scan;

    /** The sign of the weights that the scan is picking out, or 0 once both have been. */
    private int sign = -1;

    NetRows(List<SqlType> types, KeySums sums, BufferAllocator allocator) {
        this.sums = sums;
        workspace = new Workspace(allocator);
        result = workspace.newBatch(types);
    }

    @Override
    public void accept(Batch changes) {
        add(changes, 1);
    }

    /** Takes changes with their weights negated. */
    public void subtract(Batch changes) {
        add(changes, -1);
    }

    private void add(Batch changes, int factor) {
        for (int row = 0; row < changes.size(); row++) {
            RowForm.write(changes, row, encoded.clear());
            sums.add(encoded, factor * changes.weight(row));
        }
        sums.relieveMemory();
    }

    /** Gives each distinct row once, first those that go and then those that come. No batch is empty. */
    @Override
    public @Nullable Batch next() {
        result.clear();
        while (sign != 0 && !result.isFull()) {
            Layer entries = scan != null ? scan : sums.scan();
            scan = entries;
            if (!entries.next()) {
                endScan();
                sign = sign < 0 ? 1 : 0;
                continue;
            }
            long weight = reader.reset(entries.value()).readSignedVarint();
            if (Long.signum(weight) == sign) {
                RowForm.read(reader.reset(entries.key()), result);
                result.endRow(weight);
            }
        }
        return result.isEmpty() ? null : result;
    }

    private void endScan() {
        if (scan != null) {
            scan.close();
            scan = null;
        }
    }

    @Override
    public void close() {
        endScan();
        sums.clear();
        workspace.close();
    }
}
