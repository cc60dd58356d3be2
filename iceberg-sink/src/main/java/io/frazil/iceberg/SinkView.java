package io.frazil.iceberg;

import io.frazil.core.batch.BatchCursor;
import io.frazil.iceberg.scan.LakeTable;
import io.frazil.iceberg.scan.ScanResources;

/**
 * A sink's rows at the end of one epoch: committed history, then the tail that is only in the spool. Immutable
 * and thread-safe. It stays readable after its sink is closed or dropped.
 */
public interface SinkView extends AutoCloseable {
    /** The number of rows, which costs nothing. It is too high if rows have been updated or deleted. */
    long rows();

    /**
     * Reads some of {@link SinkDefinition#columns}, in the order given. The cursor may outlive this view.
     * Weights are positive; with no columns, many rows may come as one row of that weight.
     */
    BatchCursor scan(int[] columns, ScanResources resources);

    /** The sink's table as it is now, which may be later than this view. It asks the catalog, and blocks. */
    LakeTable loadTable();

    /** Lets go of the rows, once the cursors over them are closed too. */
    @Override
    void close();
}
