package io.frazil.kafka.source;

import org.jspecify.annotations.Nullable;

/**
 * A copy of a record, from which it can be decoded again when its topic no longer has it.
 *
 * @param metadata its timestamp and headers, in a form that is stored; or null if this is not one whole record
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are passed on, never compared or changed.
public record SentRecord(byte @Nullable [] key, byte @Nullable [] value, byte @Nullable [] metadata) {
    public static final SentRecord LOST = new SentRecord(null, null, null);

    public boolean isWhole() {
        return metadata != null;
    }
}
