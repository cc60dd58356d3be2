package io.frazil.functions;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Aggregate;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Every function, operator, cast and aggregate: by name and argument types for the binder, and by id for plans.
 * Immutable and thread-safe. {@code Library.registry()} gives the one that the product uses.
 *
 * <p>Argument types may be UNKNOWN wherever a call is resolved. Failures are {@link SqlException}s with PostgreSQL's
 * SQLSTATE, message and hint, but no position.
 */
public final class FunctionRegistry {
    private final Map<String, SqlFunction> byId = new HashMap<>();
    private final Map<String, List<SqlFunction>> byName = new HashMap<>();
    private final Casts casts = new Casts(byId);
    private final CommonTypes commonTypes = new CommonTypes(casts);
    private final Resolver resolver = new Resolver(byId, byName, casts, commonTypes);

    public FunctionRegistry(Collection<SqlFunction> functions) {
        for (SqlFunction function : functions) {
            if (byId.put(function.id(), function) != null) {
                throw new IllegalArgumentException(function.id() + " is declared twice");
            }
            if (!function.isInternal()) {
                byName.computeIfAbsent(function.name(), name -> new ArrayList<>())
                        .add(function);
            }
        }
    }

    /** Every function, in no particular order. */
    public List<SqlFunction> functions() {
        return List.copyOf(byId.values());
    }

    /** The overloads of a name or operator symbol; none if it is not known. */
    public List<SqlFunction> overloads(String name) {
        return List.copyOf(byName.getOrDefault(name, List.of()));
    }

    /**
     * Resolves a call of a function of any kind. {@code count(*)} has no arguments; an ordered-set aggregate has its direct
     * arguments and then the one from WITHIN GROUP.
     */
    public Resolution resolveFunction(String name, List<SqlType> arguments) {
        return resolver.function(name, arguments);
    }

    /** Resolves a prefix operator, with one operand, or an infix one. Comparisons are not among them. */
    public Resolution resolveOperator(String symbol, List<SqlType> operands) {
        return resolver.operator(symbol, operands);
    }

    /** Resolves {@code left symbol ANY (array)}, or ALL, for a comparison or a pattern operator such as {@code ~~}. */
    public Resolution resolveQuantified(String symbol, boolean all, SqlType left, SqlType array) {
        return resolver.quantified(symbol, all, left, array);
    }

    /**
     * What to cast the two sides of a comparison to, implicitly, so that they have one key form. A side that needs no cast
     * keeps its own type.
     *
     * @param symbol names the operator in an error
     */
    public List<SqlType> comparisonTypes(String symbol, SqlType left, SqlType right) {
        return resolver.comparison(symbol, left, right);
    }

    /**
     * The type to which all of {@code types} are cast, implicitly, when they are branches of one construct. It is text if
     * all are UNKNOWN, and has modifiers only if all have the same.
     *
     * @param construct names the construct in an error: UNION, CASE, VALUES, COALESCE, ARRAY and so on
     */
    public SqlType commonType(String construct, List<SqlType> types) {
        return commonTypes.select(construct, types);
    }

    /**
     * The calls, innermost first, that give a value of {@code from} exactly the type {@code to}: none if the types are
     * equal, and empty if {@code context} allows no such cast. UNKNOWN can be cast to any type in any context.
     */
    public Optional<List<CastStep>> findCast(SqlType from, SqlType to, CastContext context) {
        return casts.find(from, to, context);
    }

    /** As {@link #findCast}, but fails with "cannot cast type ...". */
    public List<CastStep> requireCast(SqlType from, SqlType to, CastContext context) {
        return findCast(from, to, context)
                .orElseThrow(() -> new SqlException(
                        SqlState.CANNOT_COERCE,
                        "cannot cast type " + from.withoutModifiers() + " to " + to.withoutModifiers()));
    }

    /** Casts a constant, such as an UNKNOWN literal. */
    public Datum cast(Datum value, SqlType to, CastContext context, ZoneId zone) {
        Datum result = value;
        for (CastStep step : requireCast(value.type(), to, context)) {
            result = call(step.function(), List.of(result), step.type(), zone);
        }
        return result;
    }

    /** The function that a plan calls {@code id}. */
    public SqlFunction function(String id) {
        SqlFunction function = byId.get(id);
        if (function == null) {
            throw new SqlException(SqlState.UNDEFINED_FUNCTION, "function " + id + " does not exist");
        }
        return function;
    }

    /** Calls a scalar function on constants. */
    public Datum call(String id, List<Datum> arguments, SqlType resultType, ZoneId zone) {
        List<SqlType> types = arguments.stream().map(Datum::type).toList();
        Cell result = new Cell();
        new ScalarCaller(newScalar(id, types, resultType, zone))
                .call(arguments.stream().map(Datum::toCell).toArray(Cell[]::new), result);
        return Datum.of(resultType, result);
    }

    /** The code of a scalar function for one call site and thread. */
    public ScalarCode newScalar(String id, List<SqlType> argumentTypes, SqlType resultType, ZoneId zone) {
        return newScalar(id, argumentTypes, resultType, zone, QueryFacts.NONE);
    }

    /** The code of a scalar function for one call site in one run of a query. */
    public ScalarCode newScalar(
            String id, List<SqlType> argumentTypes, SqlType resultType, ZoneId zone, QueryFacts facts) {
        SqlFunction function = function(id);
        CallSite site = new CallSite(function.name(), argumentTypes, resultType, zone, this, facts);
        return ScalarCode.of(function.method(), Reflection.newReceiver(function.method(), site), !function.isStrict());
    }

    /** An accumulator, with no groups yet, for one aggregate call and thread. */
    public Accumulator newAccumulator(String id, List<SqlType> argumentTypes, SqlType resultType, ZoneId zone) {
        SqlFunction function = function(id);
        CallSite site = new CallSite(function.name(), argumentTypes, resultType, zone, this, QueryFacts.NONE);
        return (Accumulator) Reflection.make(function.method(), site);
    }

    /** Whether each call of an aggregation keeps nothing but an accumulator that can be merged. */
    public boolean canPreAggregate(Aggregate node) {
        return node.calls().stream().allMatch(call -> {
            SqlFunction function = function(call.function());
            return function.merges()
                    && !call.distinct()
                    && (node.appendOnly() || function.retraction() == Retraction.INVERTIBLE);
        });
    }

    /** An iterator for one call site of a set-returning function, and one thread. It may be given nulls. */
    public SetIterator newSetIterator(
            String id, List<SqlType> argumentTypes, SqlType resultType, ZoneId zone, QueryFacts facts) {
        SqlFunction function = function(id);
        SetIterator rows = (SetIterator) Reflection.make(
                function.method(), new CallSite(function.name(), argumentTypes, resultType, zone, this, facts));
        return function.isStrict() ? new StrictSetIterator(rows) : rows;
    }

    /** Whether every call in an expression can be evaluated outside a query, once and for all. */
    public boolean isRepeatable(Expression expression) {
        return expression.parts().stream()
                .allMatch(part -> !(part instanceof Expression.Call call)
                        || function(call.function()).volatility().isRepeatable());
    }

    /** Whether an expression may give different values for the same row. */
    public boolean isVolatile(Expression expression) {
        if (!(expression instanceof Expression.Call) && expression.operands().isEmpty()) {
            return false;
        }
        return expression.parts().stream()
                .anyMatch(part -> part instanceof Expression.Call call
                        && function(call.function()).volatility() == Volatility.VOLATILE);
    }
}
