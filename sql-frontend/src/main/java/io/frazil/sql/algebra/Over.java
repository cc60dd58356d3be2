package io.frazil.sql.algebra;

import io.frazil.core.plan.WindowCall;
import io.frazil.core.type.SqlType;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A call of a window function, or of an aggregate over a frame.
 *
 * @param function the registry's identifier
 */
public record Over(
        String function,
        List<RexNode> arguments,
        @Nullable RexNode filter,
        List<RexNode> partition,
        List<Ordering> order,
        WindowCall.Unit unit,
        Edge start,
        Edge end,
        SqlType type) {
    /** A call of a function that numbers rows, such as {@code row_number()}. */
    public static Over numbering(String function, List<RexNode> partition, List<Ordering> order) {
        return new Over(
                function,
                List.of(),
                null,
                partition,
                order,
                WindowCall.Unit.RANGE,
                new Fixed(new WindowCall.Unbounded()),
                new Fixed(new WindowCall.CurrentRow()),
                SqlType.INT8);
    }

    /** One end of the frame. */
    public sealed interface Edge {}

    /** An unbounded end, the current row or an offset in rows. */
    public record Fixed(WindowCall.Edge edge) implements Edge {}

    /** In a RANGE frame, the ordering value plus or minus the offset, with the key form of the ordering value. */
    public record Boundary(RexNode value) implements Edge {}
}
