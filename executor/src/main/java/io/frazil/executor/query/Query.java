package io.frazil.executor.query;

import io.frazil.core.batch.BatchCursor;
import io.frazil.core.plan.Plan;
import io.frazil.core.plan.Scan;
import io.frazil.core.type.SqlType;
import io.frazil.executor.Operators;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The compiled form of an ad-hoc plan. It is immutable, and any number of threads may run it at once. */
public final class Query {
    private final Function<QueryResources, BatchCursor> opener;

    public Query(Plan plan, Operators operators) {
        this(plan, operators, null);
    }

    /** With a {@code profile}, it is run only once. */
    public Query(Plan plan, Operators operators, @Nullable Profile profile) {
        ZoneId zone = plan.zone();
        if (profile == null && plan.root() instanceof Scan scan) {
            KeySelector selector = new KeySelector(scan, operators.compiler());
            opener = resources -> new ScanCursor(selector, resources, zone);
        } else {
            Stage.Factory root = new StageCompiler(operators, plan.root(), profile).compile(plan.root());
            List<SqlType> types = plan.root().types();
            opener = resources -> new ResultCursor(root, types, new Scope(resources, zone, profile));
        }
    }

    /**
     * Starts a run, which does nothing until it is read. Its batches have positive weights, which may be above one, and
     * its first error is thrown. The caller closes it, after an error too.
     */
    public BatchCursor open(QueryResources resources) {
        return opener.apply(resources);
    }
}
