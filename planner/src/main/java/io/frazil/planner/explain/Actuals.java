package io.frazil.planner.explain;

import io.frazil.core.plan.Measure;
import io.frazil.core.plan.PlanNode;
import java.util.Locale;
import java.util.Map;

/** What EXPLAIN ANALYZE adds to each operator. Without {@code timing}, that is the same in every run. */
public record Actuals(Map<PlanNode, Measure> measures, boolean timing) {
    public static String milliseconds(long nanos) {
        return String.format(Locale.ROOT, "%.3f ms", nanos / 1e6);
    }

    String of(PlanNode node) {
        Measure measure = measures.get(node);
        if (measure == null) {
            return "(part of the operator above)";
        }
        StringBuilder text = new StringBuilder("(actual rows=").append(measure.rows());
        if (timing) {
            text.append(" time=").append(milliseconds(measure.nanos()));
        }
        if (measure.stateBytes() > 0) {
            text.append(" state=").append((measure.stateBytes() + 1023) / 1024).append(" kB");
        }
        return text.append(')').toString();
    }
}
