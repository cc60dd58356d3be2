package io.frazil.kafka.source;

import org.jspecify.annotations.Nullable;

/**
 * A record that cannot be used, or one value in it; or the first of a run of records that are lost.
 *
 * @param value the record's value as it was sent, or null if it has none
 * @param column the index of the column whose value is bad, or {@link #WHOLE_RECORD}
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are passed on, never compared or changed.
public record BadRecord(int partition, long offset, byte @Nullable [] value, int column, String reason) {
    public static final int WHOLE_RECORD = -1;
}
