package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.List;

/**
 * EMIT ON WINDOW CLOSE: nets the changes of each row, and gives it once the watermark is above its value in {@code
 * column}. A later change is set aside, so the output is append-only.
 */
public record Hold(PlanNode input, int column, Watermark watermark) implements PlanNode {
    @Override
    public List<SqlType> types() {
        return input.types();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }
}
