package io.frazil.planner.explain;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.Sessions;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Window;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Retraction;
import io.frazil.functions.library.Library;
import java.util.stream.Collectors;

/** Says what an operator of a view has to remember. */
final class StateText {
    private final ColumnNames names;
    private final FunctionRegistry functions = Library.registry();

    StateText(ColumnNames names) {
        this.names = names;
    }

    /** Empty for an operator without state. */
    String of(PlanNode node) {
if (node instanceof Lookup lookup) { return "the right input by key" + (lookup.appendOnly() ? "" : "; what each left row gave"); }
        if (node instanceof Aggregate aggregate) {
            String kept = aggregate.calls().stream()
                    .filter(call -> keepsValues(call, aggregate.appendOnly()))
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

    private boolean keepsValues(AggregateCall call, boolean appendOnly) {
        Retraction retraction = functions.function(call.function()).retraction();
        return call.distinct()
                || retraction == Retraction.RECOMPUTED
                || (retraction != Retraction.INVERTIBLE && !appendOnly);
    }
}
