package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * A window function, or an aggregate over a frame.
 *
 * @param function the registry's stable identifier
 * @param filter the boolean column that an aggregated row must be true in, or {@link AggregateCall#NO_FILTER}
 */
public record WindowCall(String function, List<Integer> arguments, int filter, Frame frame, SqlType type) {
    /** The rows around the current one that a call sees. */
    public record Frame(Unit unit, Edge start, Edge end) {}

    /** What a frame's edges count. */
    public enum Unit {
        ROWS,
        RANGE
    }

    /** One end of a frame. */
    public sealed interface Edge {}

    /** The first row of the partition as a start, and its last as an end. */
    public record Unbounded() implements Edge {}

    /** The current row or, in a RANGE frame, its peers. */
    public record CurrentRow() implements Edge {}

    /** In a ROWS frame, the row this many after the current one; before it if negative. */
    public record RowOffset(long rows) implements Edge {}

    /**
     * In a RANGE frame with one ordering column, the rows whose value reaches {@code boundary}.
     *
     * @param boundary the current row's ordering value plus or minus a constant, as an expression over the input row
     *     with the key form of the ordering column
     */
    public record ValueOffset(Expression boundary) implements Edge {}
}
