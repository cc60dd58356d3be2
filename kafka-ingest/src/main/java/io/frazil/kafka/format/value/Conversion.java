package io.frazil.kafka.format.value;

import io.frazil.core.value.Cell;

/** Changes a value that is not null into one of another type, or throws why it cannot. */
public interface Conversion {
    Conversion NONE = value -> {};

    void apply(Cell value);
}
