package io.frazil.planner.explain;

import io.frazil.core.plan.Plan;
import io.frazil.sql.catalog.Relation;
import java.util.List;
import java.util.function.LongFunction;

/** Shows a plan as lines of text, one for each operator. */
public final class Explain {
    private Explain() {}

    /** An ad-hoc plan. {@code relations} finds each relation that it scans. */
    public static List<String> query(Plan plan, LongFunction<Relation> relations) {
        throw new UnsupportedOperationException();
    }

    /** The plan of a view or sink, with the state that each operator keeps. */
    public static List<String> view(Plan plan, LongFunction<Relation> relations) {
        throw new UnsupportedOperationException();
    }
}
