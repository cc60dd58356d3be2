package io.frazil.executor.query;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.Plan;
import io.frazil.core.type.SqlType;
import io.frazil.executor.Operators;
import java.time.ZoneId;
import java.util.List;

/** The compiled form of an ad-hoc plan. It is immutable, and any number of threads may run it at once. */
public final class Query {
    private final Stage.Factory root;
    private final List<SqlType> types;
    private final ZoneId zone;

    public Query(Plan plan, Operators operators) {
        root = new StageCompiler(operators, plan.root()).compile(plan.root());
        types = plan.root().types();
        zone = plan.zone();
    }

    /**
     * Starts a run, which does nothing until it is read. Its batches have positive weights, which may be above one, and
     * its first error is thrown. The caller closes it, after an error too.
     */
    public BatchCursor open(QueryResources resources) {
        return new ResultCursor(root, types, new Scope(resources, zone));
    }
}
