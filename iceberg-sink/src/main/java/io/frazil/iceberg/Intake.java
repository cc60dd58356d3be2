package io.frazil.iceberg;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.iceberg.schema.RowFitter;
import io.frazil.log.spool.NetChanges;
import io.frazil.log.spool.Spool;
import io.frazil.log.spool.SpoolWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a query's changes into spooled rows that Iceberg can hold. Serves one thread at a time. */
final class Intake implements AutoCloseable {
    private final List<Field> columns;
    private final @Nullable NetChanges netChanges;
    private final RejectedRows rejected;
    private final RowFitter fitter;
    private final SpoolWriter writer;
    private final Cell[] values;

    /** Takes over {@code netChanges}, which is there if the query can retract. */
    Intake(List<Field> columns, Spool spool, @Nullable NetChanges netChanges, RejectedRows rejected) {
        this.columns = columns;
        this.netChanges = netChanges;
        this.rejected = rejected;
        fitter = new RowFitter(columns);
        writer = new SpoolWriter(spool, Field.types(columns));
        values = new Cell[columns.size()];
        Arrays.setAll(values, i -> new Cell());
    }

    void accept(Batch batch) {
        if (netChanges != null) {
            netChanges.add(batch);
            return;
        }
        for (int row = 0; row < batch.size(); row++) {
            if (batch.weight(row) < 0) {
                throw new IllegalArgumentException("an append-only query retracted a row");
            }
            for (int i = 0; i < values.length; i++) {
                batch.column(i).get(row, values[i]);
            }
            spoolValues(batch.weight(row));
        }
    }

    /** Spools what is left of an epoch, and returns how many rows the epoch added. */
    long endEpoch(long epoch) {
        if (netChanges != null) {
            netChanges.drainTo(this::acceptNetted);
        }
        return writer.endEpoch(epoch);
    }

    @Override
    public void close() {
        if (netChanges != null) {
            netChanges.close();
        }
    }

    private void acceptNetted(ByteReader row, long weight) {
        for (int i = 0; i < values.length; i++) {
            RowForm.read(row, columns.get(i).type().isWord(), values[i]);
        }
        spoolValues(weight);
    }

    private void spoolValues(long copies) {
        if (copies <= 0) {
            return;
        }
        try {
            fitter.fit(values);
        } catch (SqlException misfit) {
            rejected.reject(misfit, copies);
            return;
        }
        for (long copy = 0; copy < copies; copy++) {
            writer.add(values);
        }
    }
}
