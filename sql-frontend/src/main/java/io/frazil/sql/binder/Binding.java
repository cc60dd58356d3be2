package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.functions.FunctionRegistry;
import io.frazil.sql.algebra.Algebra;
import io.frazil.sql.catalog.Catalog;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is true of a whole statement, or of the query of one plain view inside it. */
final class Binding {
    private static final int MAX_VIEW_DEPTH = 64;

    private final FunctionRegistry functions;
    private final Catalog catalog;
    private final Shared shared;
    private final int viewDepth;
    private final Coercions coercions;
    private final RecursiveReads recursiveReads = new RecursiveReads();

    /** What a statement shares with the plain views that it reads. */
    private static final class Shared {
        private final Parameters parameters;
        private final boolean maintained;
        private final Set<Long> relations = new LinkedHashSet<>();
        private final Map<Long, Output> views = new HashMap<>();
        private @Nullable Algebra algebra;
        private boolean cacheable = true;

        Shared(Parameters parameters, boolean maintained) {
            this.parameters = parameters;
            this.maintained = maintained;
        }
    }

    private Binding(FunctionRegistry functions, Catalog catalog, Shared shared, int viewDepth) {
        this.functions = functions;
        this.catalog = catalog;
        this.shared = shared;
        this.viewDepth = viewDepth;
        this.coercions = new Coercions(functions, catalog.zone(), shared.parameters, shared.maintained);
    }

    /** Starts a statement, which is {@code maintained} if it defines a materialized view or a sink. */
    static Binding of(FunctionRegistry functions, Catalog catalog, Parameters parameters, boolean maintained) {
        return new Binding(functions, catalog, new Shared(parameters, maintained), 0);
    }

    FunctionRegistry functions() {
        return functions;
    }

    Catalog catalog() {
        return catalog;
    }

    Coercions coercions() {
        return coercions;
    }

    Parameters parameters() {
        return shared.parameters;
    }

    RecursiveReads recursiveReads() {
        return recursiveReads;
    }

    boolean isMaintained() {
        return shared.maintained;
    }

    /** Made on first use, because a plain INSERT has no need of it. */
    Algebra algebra() {
        if (shared.algebra == null) {
            shared.algebra = new Algebra();
        }
        return shared.algebra;
    }

    void noteRelation(long id) {
        if (viewDepth == 0) {
            shared.relations.add(id);
        }
    }

    /** The catalog, for reading a fact of the session that will become a constant. */
    Catalog session() {
        shared.cacheable = false;
        return catalog;
    }

    /** The output of a plain view, which {@code bind} makes the first time that the statement reads it. */
    Output view(long id, Catalog definingCatalog, Function<Binding, Output> bind) {
        if (viewDepth >= MAX_VIEW_DEPTH) {
            throw Errors.at(
                    0, SqlState.STATEMENT_TOO_COMPLEX, "views are nested more than " + MAX_VIEW_DEPTH + " levels deep");
        }
        Output output = shared.views.get(id);
        if (output == null) {
            output = bind.apply(new Binding(functions, definingCatalog, shared, viewDepth + 1));
            shared.views.put(id, output);
        }
        return output;
    }

    <T> Bound<T> finish(T body) {
        return new Bound<>(body, shared.parameters.types(), Set.copyOf(shared.relations), shared.cacheable);
    }
}
