package io.frazil.benchmarks.incremental;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.Bytes;
import java.util.zip.CRC32C;

/** Sums the hashes of rows by their weights, so that equal results have equal sums however they came about. */
final class Digest implements BatchConsumer {
    private final CRC32C hash = new CRC32C();
    private final Bytes encoded = new Bytes();
    private long sum;
    private long changes;

    @Override
    public void accept(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            RowForm.write(batch, row, encoded.clear());
            hash.reset();
            hash.update(encoded.array(), 0, encoded.length());
            sum += hash.getValue() * batch.weight(row);
        }
        changes += batch.size();
    }

    long sum() {
        return sum;
    }

    /** How many rows it has been given. */
    long changes() {
        return changes;
    }
}
