package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * An operator whose state watermarks free. Freeing retracts nothing. A change that could need freed state is late: it is
 * set aside, and never reaches the operator.
 */
public record Closing(PlanNode operator, List<Gate> gates, List<Release> releases) implements PlanNode.Wrapper {
    /** Sets aside the changes of an input whose value in a column is below the previous epoch's watermark. */
    public record Gate(int input, int column, Watermark watermark) {}

    /**
     * Frees the state whose time is below a watermark.
     *
     * @param type the type of that time
     * @param kept how many of the latest such rows stay in each group
     */
    public record Release(Part part, SqlType type, Watermark watermark, int kept) {}

    /** What is freed, and where its time is. */
    public enum Part {
        /** Whole groups, partitions or join keys, by their first column. */
        GROUPS,
        /** Rows of the first input, by the column that the operator sorts them by. */
        LEFT_ROWS,
        RIGHT_ROWS
    }
}
