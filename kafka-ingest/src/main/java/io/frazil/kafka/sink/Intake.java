package io.frazil.kafka.sink;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.RowForm;
import io.frazil.core.bytes.ByteReader;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import io.frazil.kafka.sink.TopicSinkDefinition.Format;
import io.frazil.log.Storage;
import io.frazil.log.spool.ChangesByKey;
import io.frazil.log.spool.NetChanges;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Nets an epoch's changes as far as the format needs, and has them encoded. Serves one thread at a time. */
final class Intake implements AutoCloseable {
    private static final long NETTING_MEMORY_BYTES = 32L << 20;

    private final List<Field> columns;
    private final MessageEncoder encoder;
    private final @Nullable ChangesByKey byKey;
    private final @Nullable NetChanges byRow;
    private final Cell[] values;

    Intake(
            TopicSinkDefinition definition,
            MessageEncoder encoder,
            ChangesByKey.Presence presence,
            Storage storage,
            Path scratch) {
        this.encoder = encoder;
        columns = definition.query().columns();
        boolean plain = definition.format() == Format.PLAIN;
        byKey = plain
                ? null
                : new ChangesByKey(columns, definition.key(), presence, storage, scratch, NETTING_MEMORY_BYTES);
        byRow = plain && !definition.query().appendOnly()
                ? new NetChanges(storage, scratch, NETTING_MEMORY_BYTES)
                : null;
        values = Stream.generate(Cell::new).limit(columns.size()).toArray(Cell[]::new);
    }

    void accept(Batch batch, long millis) {
        if (byKey != null) {
            byKey.add(batch);
        } else if (byRow != null) {
            byRow.add(batch);
        } else {
            for (int row = 0; row < batch.size(); row++) {
                for (int i = 0; i < values.length; i++) {
                    batch.column(i).get(row, values[i]);
                }
                append(batch.weight(row), millis);
            }
        }
    }

    void endEpoch(long millis) {
        if (byKey != null) {
            byKey.drainTo((before, after) -> encoder.encode(before, after, millis));
        } else if (byRow != null) {
            byRow.drainTo((row, weight) -> appendNetted(row, weight, millis));
        }
    }

    @Override
    public void close() {
        if (byKey != null) {
            byKey.close();
        } else if (byRow != null) {
            byRow.close();
        }
    }

    private void appendNetted(ByteReader row, long weight, long millis) {
        for (int i = 0; i < values.length; i++) {
            RowForm.read(row, columns.get(i).type().isWord(), values[i]);
        }
        append(weight, millis);
    }

    private void append(long copies, long millis) {
        for (long copy = 0; copy < copies; copy++) {
            encoder.encode(null, values, millis);
        }
    }
}
