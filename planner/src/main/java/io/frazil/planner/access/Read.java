package io.frazil.planner.access;

import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Filter;
import io.frazil.core.plan.PlanNode;
import io.frazil.core.plan.Project;
import io.frazil.core.plan.Scan;
import io.frazil.core.plan.Seek;
import io.frazil.functions.FunctionRegistry;
import org.jspecify.annotations.Nullable;

/** A scan under filters and projections, which keep the order of its rows. */
record Read(PlanNode top, Scan scan, FunctionRegistry functions) {
    /** Stands for a computed column, which is no column of the relation. */
    static final int NONE = -1;

    /**
     * Gives null if {@code top} is anything else, or must stay as it is: because its order is relied on already, or
     * because a volatile call is evaluated once for each object that holds it.
     */
    static @Nullable Read of(PlanNode top, FunctionRegistry functions) {
        PlanNode node = top;
        while (node instanceof Filter || node instanceof Project) {
            if (node.expressions().stream().anyMatch(functions::isVolatile)) {
                return null;
            }
            node = node.inputs().get(0);
        }
        return node instanceof Scan scan && (scan.seek() == null || scan.seek().direction() == Seek.Direction.ANY)
                ? new Read(top, scan, functions)
                : null;
    }

    /** The column of the relation that a column of the result is, or {@link #NONE}. */
    int storedColumn(int column) {
        return storedColumn(top, column);
    }

    private int storedColumn(PlanNode node, int column) {
        if (column == NONE || node instanceof Scan) {
            return column == NONE ? NONE : scan.columns().get(column);
        }
        int below = node instanceof Project project
                ? Restrictions.columnOf(project.expressions().get(column))
                : column;
        return storedColumn(node.inputs().get(0), below);
    }

    /** What the filters say about the columns of the relation. */
    Restrictions restrictions() {
        Restrictions restrictions = new Restrictions();
        for (PlanNode node = top; !(node instanceof Scan); node = node.inputs().get(0)) {
            if (node instanceof Filter filter) {
                Expression condition = filter.condition();
                restrictions.add(condition, column -> storedColumn(filter, column));
            }
        }
        return restrictions;
    }

    PlanNode with(Seek seek) {
        return with(top, seek);
    }

    private PlanNode with(PlanNode node, Seek seek) {
        if (node instanceof Filter filter) {
            return new Filter(with(filter.input(), seek), filter.condition());
        }
        return node instanceof Project project
                ? new Project(with(project.input(), seek), project.expressions())
                : scan.with(seek);
    }
}
