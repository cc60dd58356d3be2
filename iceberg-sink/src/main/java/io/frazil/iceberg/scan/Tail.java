package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.bytes.Bytes;
import java.util.List;
import java.util.function.Consumer;

/** The changes that a relation has had since a snapshot. An instance serves one scan. */
public interface Tail {
    /** No changes. */
    Tail NONE = (columns, batch) -> new BareRows(0, batch);

    /** Reads the rows that it adds into {@code batch}, which it borrows. No column is named twice. */
    BatchCursor read(int[] columns, Batch batch);

    /** The columns by which it takes rows of the snapshot away; none if it takes none. */
    default List<Integer> key() {
        return List.of();
    }

    /** Lends each key whose row it takes away, in the form that {@link #newKeyEncoder} gives. It comes before {@link #read}. */
    default void forEachReplacedKey(Consumer<Bytes> action) {}

    /** An encoder, for one thread, of batches that have the columns of the {@link #key}. */
    default KeyEncoder newKeyEncoder() {
        throw new IllegalStateException("this tail has no key");
    }

    /** Gives a row's key, which is valid until the next call. */
    @FunctionalInterface
    interface KeyEncoder {
        Bytes of(Batch keys, int row);
    }
}
