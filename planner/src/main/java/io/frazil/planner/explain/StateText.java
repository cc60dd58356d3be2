package io.frazil.planner.explain;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Hold;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Panes;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Window;
import io.frazil.planner.eventtime.StateGrowth;
import java.util.stream.Collectors;

/** Says what an operator of a view has to remember. */
final class StateText {
    private final ColumnNames names;

    StateText(ColumnNames names) {
        this.names = names;
    }

    /** Empty for an operator without state. */
    String of(PlanNode node) {
        if (node instanceof Forgetting forgetting) {
            return of(forgetting.operator()) + "; forgotten when idle for "
                    + OperatorText.duration(forgetting.idleMicros());
        }
        if (node instanceof Closing closing) {
            return of(closing.operator()) + freed(closing);
        }
        if (node instanceof Sessions sessions && sessions.summary() != null) {
            return "accumulators per open session; freed by the watermark";
        }
        if (node instanceof Panes) {
            return "accumulators per key and slice of open windows; freed by the watermark";
        }
        if (node instanceof Hold || (node instanceof Sessions sessions && sessions.watermark() != null)) {
            return "the rows of open windows; freed by the watermark";
        }
        if (node instanceof Lookup lookup) {
            return "the right input by key" + (lookup.appendOnly() ? "" : "; what each left row gave");
        }
        if (node instanceof Aggregate aggregate) {
            String kept = aggregate.calls().stream()
                    .filter(call -> StateGrowth.keepsValues(call, aggregate.appendOnly()))
                    .map(call -> names.call(call, aggregate.input()))
                    .collect(Collectors.joining(", "));
            return (aggregate.keys().isEmpty() ? "one entry" : "an entry per group")
                    + OperatorText.part("; the values of ", kept);
        }
        if (node instanceof Join join) {
            return "both inputs" + (join.keys().isEmpty() ? "" : " by key") + (join.range() == null ? "" : ", sorted");
        }
        if (node instanceof TopN top) {
            return top.appendOnly() && top.limit() != TopN.NO_LIMIT ? "the leading rows, sorted" : "all rows, sorted";
        }
        if (node instanceof TemporalFilter temporal) {
            return "the rows yet to cross a bound, " + (temporal.appendOnly() ? "in runs by time" : "indexed by time");
        }
        if (node instanceof Window || node instanceof Sessions) {
            return "all rows, sorted";
        }
        return node instanceof SetOperation ? "two counts per distinct row" : "";
    }

    private String freed(Closing closing) {
        String parts = closing.inputs().size() == 1 || closing.releases().size() > 1
                ? ""
                : switch (closing.releases().get(0).part()) {
                    case GROUPS -> "";
                    case LEFT_ROWS -> "left rows ";
                    case RIGHT_ROWS -> "right rows ";
                };
        return closing.gates().stream()
                .map(gate -> names.of(closing.inputs().get(gate.input())).get(gate.column()))
                .distinct()
                .collect(Collectors.joining(" and ", "; " + parts + "freed by the watermark on ", ""));
    }
}
