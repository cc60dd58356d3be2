package io.frazil.core.distribution;

import io.frazil.core.plan.PlanNode;
import java.util.List;

/**
 * A scan or operator with its place. Equal nodes of a plan share one step, so steps are compared by identity.
 *
 * <p>Steps form <em>stages</em>. Rows pass directly between the steps of one stage, on one worker, and through an
 * exchange to a later stage. Stage 0 runs on the thread that feeds the view.
 */
public final class Step {
    private final PlanNode node;
    private final List<Route> inputs;
    private final int stage;
    private final boolean spread;

    Step(PlanNode node, List<Route> inputs, int stage, boolean spread) {
        this.node = node;
        this.inputs = inputs;
        this.stage = stage;
        this.spread = spread;
    }

    public PlanNode node() {
        return node;
    }

    /** One for each input of the node. */
    public List<Route> inputs() {
        return inputs;
    }

    public int stage() {
        return stage;
    }

    /** Whether every worker runs a copy. Otherwise the first worker is its single owner. */
    public boolean isSpread() {
        return spread;
    }
}
