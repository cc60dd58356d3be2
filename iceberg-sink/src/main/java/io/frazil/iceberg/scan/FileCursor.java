package io.frazil.iceberg.scan;

import io.frazil.core.batch.BatchCursor;

/** The rows of one data file that have not been deleted, in order. Its batches may be empty. */
public interface FileCursor extends BatchCursor {
    /** The position in the file of a row of the last batch. */
    long position(int row);
}
