package io.frazil.planner.eventtime;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.AggregateCall;
import io.frazil.core.plan.Closing;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.Lookup;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.plan.TemporalFilter;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Window;
import io.frazil.functions.Retraction;
import io.frazil.functions.library.Library;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * Finds the operators whose state has no bound: those that keep something of an endless input, and that nothing frees.
 * State that follows the size of an ordinary table has that for a bound.
 */
public final class StateGrowth {
    private final LongPredicate isEndless;
    private final IdentityHashMap<PlanNode, Boolean> endless = new IdentityHashMap<>();

    /** {@code isEndless} says whether a relation gains rows and never loses them. */
    public StateGrowth(LongPredicate isEndless) {
        this.isEndless = isEndless;
    }

    public boolean isUnbounded(PlanNode node) {
        List<PlanNode> inputs = node.inputs();
        return IntStream.range(0, inputs.size())
                .anyMatch(input -> keepsForEver(node, input) && givesEndlessly(inputs.get(input)));
    }

    /** Whether an operator keeps more for each new row or key of an input, until that is retracted. */
    static boolean keepsForEver(PlanNode node, int input) {
        if (node instanceof Forgetting forgetting) {
            return input >= forgetting.sides().size();
        }
        if (node instanceof Closing closing) {
            Closing.Part rows = input == 0 ? Closing.Part.LEFT_ROWS : Closing.Part.RIGHT_ROWS;
            return keepsForEver(closing.operator(), input)
                    && closing.releases().stream()
                            .noneMatch(release -> release.part() == Closing.Part.GROUPS || release.part() == rows);
        }
        if (node instanceof Lookup lookup) {
            return input > 0 || !lookup.appendOnly();
        }
        if (node instanceof Aggregate aggregate) {
            return !aggregate.keys().isEmpty()
                    || aggregate.calls().stream().anyMatch(call -> keepsValues(call, aggregate.appendOnly()));
        }
        if (node instanceof TopN top) {
            return !top.appendOnly() || !isFew(top);
        }
        if (node instanceof Sessions sessions) {
            return sessions.watermark() == null;
        }
        return node instanceof Join || node instanceof Window || node instanceof SetOperation;
    }

    /** Whether a call keeps its input, and not just an accumulator. */
    public static boolean keepsValues(AggregateCall call, boolean appendOnly) {
        Retraction retraction = Library.registry().function(call.function()).retraction();
        return call.distinct()
                || retraction == Retraction.RECOMPUTED
                || (retraction != Retraction.INVERTIBLE && !appendOnly);
    }

    private static boolean isFew(TopN top) {
        return top.partition().isEmpty() && top.limit() != TopN.NO_LIMIT;
    }

    private boolean givesEndlessly(PlanNode node) {
        Boolean known = endless.get(node);
        if (known == null) {
            known = node instanceof Scan scan
                    ? isEndless.test(scan.relation())
                    : !limitsRows(node.unwrapped()) && sources(node).stream().anyMatch(this::givesEndlessly);
            endless.put(node, known);
        }
        return known;
    }

    /** The inputs with which the number of a node's rows can grow. */
    private static List<PlanNode> sources(PlanNode node) {
        return node.unwrapped() instanceof Join join && !join.kind().givesRight()
                ? List.of(join.left())
                : node.inputs();
    }

    private static boolean limitsRows(PlanNode node) {
        return (node instanceof Aggregate aggregate && aggregate.keys().isEmpty())
                || (node instanceof TopN top && isFew(top))
                || (node instanceof TemporalFilter filter
                        && filter.bounds().stream()
                                .anyMatch(bound -> bound.comparison().holds(1)));
    }
}
