package io.frazil.kafka.format.protobuf;

import io.frazil.core.bytes.Bytes;
import io.frazil.kafka.format.value.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * A field of a message.
 *
 * @param index its place among the message's fields
 * @param typeName as the schema has it, or the full name of a message or enum
 * @param scalar how to read it, if it is one SQL value
 * @param message its type, if that is a message; for a map, that of its entries
 * @param oneof the index of the first field of its oneof, or -1
 * @param absent the encoding of the value that it has when it is not sent, or null if it then has none
 */
record MessageField(
        int index,
        String name,
        Bytes jsonName,
        int number,
        String typeName,
        int wireType,
        @Nullable Scalar scalar,
        @Nullable Message message,
        boolean repeated,
        boolean isMap,
        int oneof,
        @Nullable Bytes absent) {
    /** Whether a run of its values may come as one run of bytes. */
    boolean isPackable() {
        return repeated && wireType != Wire.BYTES;
    }

    String describe() {
        return (repeated && !isMap ? "repeated " : "") + typeName;
    }
}
