package io.frazil.kafka.format.value;

import io.frazil.core.value.Cell;

/** Reads values of one type of a binary format as one SQL type. */
public interface BinaryReader {
    /** Reads a value. One that the type cannot hold raises a {@link SqlException}, with the input anywhere inside it. */
    void read(BinaryInput in, Cell out);

    default BinaryReader then(Conversion conversion) {
        if (conversion == Conversion.NONE) {
            return this;
        }
        return (in, out) -> {
            read(in, out);
            conversion.apply(out);
        };
    }
}
