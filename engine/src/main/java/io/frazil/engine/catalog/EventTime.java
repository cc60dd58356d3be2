package io.frazil.engine.catalog;

import io.frazil.sql.binder.BoundWatermark;

/**
 * How a source or an append-only table makes the watermark of a column.
 *
 * @param delay how far a partition's watermark trails its greatest value, in the column's units
 * @param idleMicros how long a partition can go without records before it stops holding the watermark back
 * @param futureMicros how far ahead of the clock a record's time can be and still advance the watermark
 */
public record EventTime(int column, long delay, long idleMicros, long futureMicros) {
    /** For a table, which is a single partition of trusted rows. */
    public static EventTime ofTable(BoundWatermark watermark) {
        return new EventTime(watermark.column(), watermark.delay(), Long.MAX_VALUE, Long.MAX_VALUE);
    }
}
