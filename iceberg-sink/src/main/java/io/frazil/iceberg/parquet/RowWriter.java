package io.frazil.iceberg.parquet;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/** Where the rows of a {@link DataFileWriter} go. */
interface RowWriter {
    /** Takes the next value from each column's reader. */
    void write(ByteReader[] row, Bytes label);

    /** Writes what it still holds, and closes its files. */
    void finish();

    /** Closes its files without writing more. */
    void abandon();
}
