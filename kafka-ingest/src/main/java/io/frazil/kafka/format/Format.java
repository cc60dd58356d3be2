package io.frazil.kafka.format;

import io.frazil.core.value.Cell;
import org.jspecify.annotations.Nullable;

/** An encoding of record values, with its options. Immutable. */
public interface Format {
    /** A decoder, for one thread, that fills {@code target}. */
    Decoder newDecoder(FieldValues target);

    /** Decodes one value after another. No value has any effect on how another is read. */
    interface Decoder {
        /**
         * Sets every wanted field to its value, to null or to a problem.
         *
         * @return null; or why the value is malformed, which must not depend on the fields that are wanted
         */
        @Nullable
        String decode(byte[] value, int start, int length);

        /** Converts a whole value that is not malformed to {@code jsonb}, or throws why it cannot be. */
        void decodeWhole(byte[] value, int start, int length, Cell out);
    }
}
