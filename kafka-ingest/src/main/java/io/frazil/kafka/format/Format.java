package io.frazil.kafka.format;

import io.frazil.core.batch.Column;
import io.frazil.core.error.SqlException;
import io.frazil.core.type.Field;
import io.frazil.core.value.Cell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An encoding of records, with its options. Immutable. */
public interface Format {
    /** A decoder of values, for one thread, that fills {@code target}. */
    Decoder newDecoder(FieldValues target, SchemaCursor schemas);

    /** A decoder of the values' {@code wanted} fields that is faster than one for a record at a time, if there is one. */
    default @Nullable RunDecoder newRunDecoder(FieldValues wanted) {
        return null;
    }

    /** A decoder of keys. A key has fields like a value or, if {@code target} has just one, may be that field alone. */
    default Decoder newKeyDecoder(FieldValues target, SchemaCursor schemas) {
        throw SqlException.unsupported("reading columns from a key in this encoding");
    }

    /** Refuses declared fields that no record could fill. */
    default void check(List<Field> fields) {}

    /** Decodes one value after another. No value has any effect on how another is read. */
    interface Decoder {
        /** Why a value that is null, or that says it is, is no row. */
        String NO_VALUE = "the value is null";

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

    /**
     * Sets no fields as it decodes, but gathers the values that are not malformed into a run, and converts that a field at
     * a time. The values of a run must be in one array, which stays as it is until the run is cleared.
     */
    interface RunDecoder extends Decoder {
        /** Whether the run has to be cleared before another value is decoded. */
        boolean isFull();

        /** Appends a wanted field of every value in the run. */
        void append(int field, Column out, Gaps gaps);

        /**
         * Appends the fields of a wanted struct to those of {@code out} that are not null. The struct is bad if any of its
         * fields is, and that is all that {@code gaps} hear.
         */
        void appendParts(int field, @Nullable Column[] out, Gaps gaps);

        void clear();
    }

    /** Hears why a field has been appended as null, for a record that is counted from the start of its run. */
    interface Gaps {
        void missing(int record);

        void bad(int record, String problem);
    }
}
