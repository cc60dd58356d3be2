package io.frazil.iceberg;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.iceberg.schema.RowFitter;
import io.frazil.iceberg.upsert.ChangeWriter;
import io.frazil.iceberg.upsert.PrimaryKey;
import io.frazil.log.Storage;
import io.frazil.log.spool.NetChanges;
import io.frazil.log.spool.Spool;
import io.frazil.log.spool.SpoolWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Turns a query's changes into spooled rows that Iceberg can hold. Serves one thread at a time. */
abstract class Intake implements AutoCloseable {
    private static final long NETTING_MEMORY_BYTES = 32L << 20;

    /** The row that is being spooled. */
    final Cell[] values;

    final NetChanges netChanges;
    private final boolean[] words;
    private final RejectedRows rejected;
    private final RowFitter fitter;
    private HeldRows observer = (row, weight) -> {};

    private Intake(SinkTable table, Storage storage, Path folder, RejectedRows rejected) {
        this.rejected = rejected;
        netChanges = new NetChanges(storage, folder.resolve("scratch"), NETTING_MEMORY_BYTES);
        List<Field> columns = table.definition().columns();
        fitter = table.newFitter();
        values = new Cell[columns.size()];
        Arrays.setAll(values, i -> new Cell());
        words = new boolean[values.length];
        for (int i = 0; i < words.length; i++) {
            words[i] = columns.get(i).type().isWord();
        }
    }

    /** An intake that may put scratch files in {@code folder}. */
    static Intake of(SinkTable table, Spool spool, Storage storage, Path folder, RejectedRows rejected) {
        return table.definition().isUpsert()
                ? new Upserting(table, spool, storage, folder, rejected)
                : new Appending(table, spool, storage, folder, rejected);
    }

    abstract void accept(Batch batch);

    /** See {@link Sink#filled}. */
    abstract void filled();

    /** Spools what is left of an epoch, and returns how many rows or changes the epoch added. */
    abstract long endEpoch(long epoch);

    @Override
    public final void close() {
        netChanges.close();
    }

    final void observe(HeldRows rows) {
        observer = rows;
    }

    final void readValues(ByteReader row) {
        for (int i = 0; i < values.length; i++) {
            RowForm.read(row, words[i], values[i]);
        }
    }

    /** Whether Iceberg can hold the row. One that it cannot is reported when it comes, and not again when it goes. */
    final boolean fitValues(long weight) {
        try {
            fitter.fit(values);
        } catch (SqlException misfit) {
            if (weight > 0) {
                rejected.reject(misfit, weight);
            }
            return false;
        }
        observer.changed(values, weight);
        return true;
    }

    private static final class Appending extends Intake {
        private final boolean dropsRetractions;
        private final SpoolWriter writer;

        Appending(SinkTable table, Spool spool, Storage storage, Path folder, RejectedRows rejected) {
            super(table, storage, folder, rejected);
            dropsRetractions = table.definition().dropsRetractions();
            writer = new SpoolWriter(spool, Field.types(table.definition().columns()));
        }

        @Override
        void accept(Batch batch) {
            if (dropsRetractions) {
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

        @Override
        void filled() {
            netChanges.drainTo(this::spoolNetted);
        }

        @Override
        long endEpoch(long epoch) {
            netChanges.drainTo(this::spoolNetted);
            return writer.endEpoch(epoch);
        }

        private void spoolNetted(ByteReader row, long weight) {
            readValues(row);
            spoolValues(weight);
        }

        private void spoolValues(long copies) {
            if (copies > 0 && fitValues(copies)) {
                for (long copy = 0; copy < copies; copy++) {
                    writer.add(values);
                }
            }
        }
    }

    private static final class Upserting extends Intake {
        private final ChangeWriter writer;
        private final NetChanges keyCounts;

        Upserting(SinkTable table, Spool spool, Storage storage, Path folder, RejectedRows rejected) {
            super(table, storage, folder, rejected);
            writer = new ChangeWriter(
                    spool,
                    new PrimaryKey(
                            table.definition().columns(), table.definition().key()),
                    values);
            keyCounts = new NetChanges(storage, folder.resolve("key-counts"), NETTING_MEMORY_BYTES);
        }

        @Override
        void accept(Batch batch) {
            netChanges.add(batch);
        }

        @Override
        void filled() {
            try (keyCounts) {
                netChanges.drainTo((row, weight) -> {
                    if (spoolNetted(row, weight)) {
                        writer.countKey(weight, keyCounts);
                    }
                });
                writer.checkUnique(keyCounts);
            }
        }

        @Override
        long endEpoch(long epoch) {
            netChanges.drainTo(this::spoolNetted);
            return writer.endEpoch(epoch);
        }

        private boolean spoolNetted(ByteReader row, long weight) {
            long fingerprint = ChangeWriter.fingerprint(row);
            readValues(row);
            boolean fits = fitValues(weight);
            if (fits) {
                writer.add(fingerprint, weight);
            }
            return fits;
        }
    }
}
