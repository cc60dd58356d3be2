package io.frazil.iceberg.commit;

import java.util.Map;
import org.apache.iceberg.TableMetadata;

/** What an {@link OwnedTable} asks of the writer that it serves. */
public interface TableOwner {
    /** Learns how far a table that was just read has come, and throws if the writer must not write to it. */
    void catchUp(TableMetadata found);

    /** What to put in the summary of a snapshot that leaves the table's rows as they are. */
    Map<String, String> summary();
}
