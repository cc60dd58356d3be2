package io.frazil.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER.
 *
 * @param base the window of the WINDOW clause that this one builds on
 * @param bare whether this is just the name of {@code base}, without parentheses
 */
public record Window(
        @Nullable Name base,
        boolean bare,
        List<Term> partition,
        List<SortItem> order,
        @Nullable Frame frame,
        int position) {
    /** An entry of the WINDOW clause. */
    public record Definition(Name name, Window window) {}

    /** A frame clause. */
    public record Frame(Unit unit, Edge start, Edge end) {}

    /** What a frame counts. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** One end of a frame, with an offset if its direction takes one. */
    public record Edge(Direction direction, @Nullable Term offset) {}

    /** Where an edge lies, from first to last. */
    public enum Direction {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }
}
