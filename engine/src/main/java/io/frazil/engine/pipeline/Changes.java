package io.frazil.engine.pipeline;

import io.frazil.core.bytes.Bytes;
import java.util.function.Consumer;

/**
 * Some weighted rows for a table, in the form of {@link io.frazil.core.batch.RowForm#writeChanges}. They need not be in
 * memory.
 *
 * @param bytes about how large they are
 */
public record Changes(long table, long bytes, Chunks rows) {
    /** Rows that can be read any number of times, in chunks that are valid only during their call. */
    public interface Chunks {
        void forEach(Consumer<Bytes> consumer);
    }

    public Changes(long table, Bytes rows) {
        this(table, rows.length(), consumer -> consumer.accept(rows));
    }
}
