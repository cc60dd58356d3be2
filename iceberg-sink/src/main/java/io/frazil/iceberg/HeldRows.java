package io.frazil.iceberg;

import io.frazil.core.value.Cell;

/** Hears of each change of a sink as a relation: rounded as Iceberg holds it, and without what the sink leaves out. */
@FunctionalInterface
public interface HeldRows {
    /** Borrows a value for each of the sink's columns. It is called by the thread that feeds the sink. */
    void changed(Cell[] row, long weight);
}
