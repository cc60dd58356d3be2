package io.frazil.kafka.source;

import org.jspecify.annotations.Nullable;

/**
 * A record that cannot be used, or one value in it; or the first of a run of records that are lost.
 *
 * @param sent what there is of the record
 * @param column the index of the column whose value is bad, or {@link #WHOLE_RECORD}
 */
public record BadRecord(int partition, long offset, SentRecord sent, int column, String reason) {
    public static final int WHOLE_RECORD = -1;

    /** The record's value as it was sent, or null if it has none. */
    public byte @Nullable [] value() {
        return sent.value();
    }
}
