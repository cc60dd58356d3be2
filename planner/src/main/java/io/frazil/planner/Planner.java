package io.frazil.planner;

import io.frazil.core.type.SqlType;
import io.frazil.functions.FunctionRegistry;
import io.frazil.sql.catalog.Catalog;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Query;
import java.util.List;

/** Binds and optimizes statements. Thread-safe. Parameter types that the client left open are given as UNKNOWN. */
public final class Planner {
    public Planner(FunctionRegistry functions) {}

    /** Plans an ad-hoc query. */
    public Planned<PlannedQuery> query(Query query, Catalog catalog, List<SqlType> parameterTypes) {
        throw new UnsupportedOperationException();
    }

    /** Plans the query of a materialized view or a sink, and refuses what cannot be kept up to date. */
    public Planned<PlannedQuery> view(Query query, Catalog catalog) {
        throw new UnsupportedOperationException();
    }

    public Planned<PlannedModification> modification(
            Modification modification, Catalog catalog, List<SqlType> parameterTypes) {
        throw new UnsupportedOperationException();
    }

    /** Loads the parser, binder and optimizer by planning a sample, so that no client has to wait for that. */
    public void warmUp() {}
}
