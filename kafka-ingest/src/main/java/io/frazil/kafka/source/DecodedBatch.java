package io.frazil.kafka.source;

import io.frazil.core.batch.Batch;
import java.util.List;

/** Some consecutive records of one partition, decoded. */
public interface DecodedBatch {
    /**
     * A row of weight 1 for each record that is neither malformed nor has a bad value in one of {@code columns}. The
     * batch may be empty, must not be changed, and is valid until the next call.
     *
     * @param columns indexes into the definition's columns, in the order wanted; any of those the reader was made for
     */
    Batch rows(int[] columns);

    /** In offset order: each malformed record, and each bad value in a column that the reader was made for. */
    List<BadRecord> badRecords();
}
