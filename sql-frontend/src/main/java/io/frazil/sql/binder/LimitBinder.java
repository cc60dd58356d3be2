package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Ordering;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.Term;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds the OFFSET and LIMIT of one query. */
final class LimitBinder {
    private final Scope scope;
    private final @Nullable RexNode offset;
    private final @Nullable RexNode count;
    private final boolean withTies;

    LimitBinder(Scope scope, Query.Limits limits) {
        this.scope = scope;
        this.offset = bind(limits.offset(), scope.in(Clause.OFFSET));
        this.count = bind(limits.count(), scope.in(Clause.LIMIT));
        this.withTies = limits.withTies();
        if (withTies && Scalars.nullOf(SqlType.INT8).equals(count)) {
            throw Errors.at(
                    0,
                    SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE,
                    "row count cannot be null in FETCH FIRST ... WITH TIES clause");
        }
    }

    /** Refuses the columns of the query itself in what has to be the same for all its rows. */
    static void refuseColumns(Value value, Scope scope, String construct) {
        if (Scalars.columnsOf(value.node()).stream().anyMatch(scope.level()::owns)) {
            throw Errors.at(
                    value.position(),
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "argument of " + construct + " must not contain variables");
        }
    }

    Relation sort(Relation rows, List<Ordering> order) {
        return scope.algebra().sort(rows, order, offset, count, withTies);
    }

    private static @Nullable RexNode bind(@Nullable Term term, Scope scope) {
        if (term == null) {
            return null;
        }
        Value value = new TermBinder(scope).bind(term);
        RexNode number =
                scope.coercions().argument(value, SqlType.INT8, scope.clause().noun());
        refuseColumns(value, scope, scope.clause().noun());
        return number;
    }
}
