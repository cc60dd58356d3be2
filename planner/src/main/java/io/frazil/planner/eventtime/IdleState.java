package io.frazil.planner.eventtime;

import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Forgetting;
import io.frazil.core.plan.Join;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Sessions;
import io.frazil.core.plan.TopN;
import io.frazil.core.plan.Window;
import java.util.ArrayList;
import java.util.List;

/** Applies {@code state_ttl} to the operators whose state it covers and watermarks do not free. */
final class IdleState {
    private IdleState() {}

    /** The node, wrapped if it has keys to forget. */
    static PlanNode apply(PlanNode node, List<Timed> inputs, long idleMicros) {
        List<List<Integer>> keys = keysOf(node.unwrapped());
        List<Forgetting.Side> sides = new ArrayList<>();
        boolean grows = false;
        for (List<Integer> key : keys) {
            grows |= !key.isEmpty() && StateGrowth.keepsForEver(node, sides.size());
            sides.add(new Forgetting.Side(key, inputs.get(sides.size()).appendOnly()));
        }
        return grows ? new Forgetting(node, idleMicros, List.copyOf(sides)) : node;
    }

    /** An aggregate that forgot a group would go on to give a second, wrong, row for it. */
    private static List<List<Integer>> keysOf(PlanNode node) {
        if (node instanceof Join join) {
            List<Integer> left = join.keys().stream().map(Join.Condition::left).toList();
            return join.kind().isLookup()
                    ? List.of(left)
                    : List.of(
                            left,
                            join.keys().stream().map(Join.Condition::right).toList());
        }
        if (node instanceof Aggregate aggregate && aggregate.calls().isEmpty()) {
            return List.of(aggregate.keys());
        }
        if (node instanceof TopN top) {
            return List.of(top.partition());
        }
        if (node instanceof Sessions sessions) {
            return List.of(sessions.keys());
        }
        return node instanceof Window window ? List.of(window.partition()) : List.of();
    }
}
