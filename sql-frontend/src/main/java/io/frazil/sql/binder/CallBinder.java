package io.frazil.sql.binder;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.functions.CastContext;
import io.frazil.functions.FunctionKind;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Resolution;
import io.frazil.functions.Volatility;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.QualifiedName;
import io.frazil.sql.syntax.SortItem;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Resolves function calls, and checks that each has the clauses that its kind of function takes. */
final class CallBinder {
    private static final int MAX_ARGUMENTS = 100;

    /** The JSON functions of PostgreSQL that Frazil lacks, or has only in FROM. */
    private static final Pattern MISSING =
            Pattern.compile("json_(object|strip_nulls)|jsonb?_(to|populate)_record(set)?");

    private final TermBinder terms;
    private final Scope scope;
    private final FunctionRegistry functions;

    /** A call with its function, and its arguments not yet cast. That of WITHIN GROUP comes last. */
    record Resolved(FunctionCall call, Resolution resolution, List<Value> arguments) {
        SqlException error(SqlState state, String message) {
            return Errors.at(call.position(), state, message);
        }

        String name() {
            return call.name().toString();
        }
    }

    CallBinder(TermBinder terms) {
        this.terms = terms;
        this.scope = terms.scope();
        this.functions = scope.binding().functions();
    }

    RexNode bind(FunctionCall call) {
        AggregateBinder aggregates = new AggregateBinder(terms);
        List<Value> arguments = new ArrayList<>(
                terms.bind(NumberedColumns.namingSequenceByText(call.name().name(), Arguments.positional(call))));
        if (arguments.size() > MAX_ARGUMENTS) {
            throw Errors.at(
                    call.position(),
                    SqlState.TOO_MANY_ARGUMENTS,
                    "cannot pass more than " + MAX_ARGUMENTS + " arguments to a function");
        }
        if (call.aggregation().withinGroup()) {
            arguments.addAll(terms.bind(
                    call.aggregation().order().stream().map(SortItem::value).toList()));
        }
        requireBuiltIn(call.name(), arguments);
        if (HypotheticalRanks.isHypothetical(call)) {
            return new HypotheticalRanks(scope, aggregates, call, arguments).bind();
        }
        RexNode special = special(call, arguments);
        if (special != null) {
            refuseAggregateClauses(call);
            return special;
        }
        Resolved resolved = new Resolved(call, resolve(call, arguments), arguments);
        FunctionKind kind = resolved.resolution.kind();
        if (kind == FunctionKind.SCALAR || kind == FunctionKind.SET_RETURNING) {
            refuseAggregateClauses(call);
            return plain(resolved);
        }
        checkAggregateClauses(resolved);
        return call.over() == null ? aggregates.bind(resolved) : new WindowBinder(terms).bind(resolved, call.over());
    }

    /** A function that the binder answers itself, or the name of a type used as a cast. */
    private @Nullable RexNode special(FunctionCall call, List<Value> arguments) {
        String name = call.name().name();
        if (scope.clause() == Clause.GENERATED && ContextFunctions.isProcessingTime(call)) {
            return Scalars.now();
        }
        RexNode contextual = new ContextFunctions(scope.binding(), call.position()).call(name, arguments);
        SqlType type = TypeNames.scalar(name);
        if (contextual == null
                && type != null
                && arguments.size() == 1
                && functions.overloads(name).isEmpty()) {
            return scope.coercions().tryCast(arguments.get(0), type, CastContext.EXPLICIT);
        }
        return contextual;
    }

    private void requireBuiltIn(QualifiedName name, List<Value> arguments) {
        String home = name.name().startsWith("_pg_") ? "information_schema" : TypeNames.BUILT_IN_SCHEMA;
        if (name.schema() != null && !name.schema().equals(home)) {
            String types = Value.types(arguments).stream().map(Errors::show).collect(Collectors.joining(", "));
            throw Errors.at(
                    name.position(),
                    SqlState.UNDEFINED_FUNCTION,
                    "function " + name + "(" + types + ") does not exist");
        }
    }

    private Resolution resolve(FunctionCall call, List<Value> arguments) {
        String name = call.name().name();
        if (functions.overloads(name).isEmpty() && MISSING.matcher(name).matches()) {
            throw Errors.unsupported(call.position(), "function " + name)
                    .withHint(
                            name.contains("_to_")
                                    ? "Call it in FROM, followed by AS name(column type, ...)."
                                    : "Use the jsonb functions.");
        }

        Resolution resolution =
                Errors.pointingAt(call.position(), () -> functions.resolveFunction(name, Value.types(arguments)));
        if (scope.binding().isMaintained() && resolution.function().volatility() == Volatility.VOLATILE) {
            throw Errors.unsupported(call.position(), "volatile function " + name + " in a materialized view or sink")
                    .withHint("Its rows must follow from its inputs alone. Store the value in a table column instead.");
        }
        if (scope.binding().isMaintained() && resolution.function().volatility() == Volatility.STABLE) {
            throw Errors.unsupported(call.position(), "function " + name + " in a materialized view or sink")
                    .withHint("Its rows must follow from its inputs alone, and not from the catalog or the session.");
        }
        return resolution;
    }

    private RexNode plain(Resolved resolved) {
        if (resolved.resolution.kind() == FunctionKind.SET_RETURNING) {
            scope.clause().require(Clause.Feature.SET, resolved.call.position());
            scope.level().hasSetCalls = true;
        }
        return scope.coercions().call(resolved.resolution, resolved.arguments);
    }

    private static void refuseAggregateClauses(FunctionCall call) {
        String clause = aggregateClause(call);
        if (clause != null) {
            throw Errors.at(
                    call.position(),
                    SqlState.WRONG_OBJECT_TYPE,
                    clause + " specified, but " + call.name() + " is not an aggregate function");
        }
        if (call.over() != null) {
            throw Errors.at(
                    call.position(),
                    SqlState.WRONG_OBJECT_TYPE,
                    "OVER specified, but " + call.name() + " is not a window function nor an aggregate function");
        }
    }

    private static @Nullable String aggregateClause(FunctionCall call) {
        FunctionCall.Aggregation clauses = call.aggregation();
        if (clauses.star()) {
            return call.name() + "(*)";
        }
        if (clauses.distinct()) {
            return "DISTINCT";
        }
        if (!clauses.order().isEmpty()) {
            return clauses.withinGroup() ? "WITHIN GROUP" : "ORDER BY";
        }
        return clauses.filter() == null ? null : "FILTER";
    }

    private static void checkAggregateClauses(Resolved resolved) {
        FunctionCall call = resolved.call;
        FunctionKind kind = resolved.resolution.kind();
        String name = resolved.name();
        boolean orderedSet = kind == FunctionKind.ORDERED_SET;
        if (orderedSet != call.aggregation().withinGroup()) {
            throw resolved.error(
                    SqlState.WRONG_OBJECT_TYPE,
                    orderedSet
                            ? "WITHIN GROUP is required for ordered-set aggregate " + name
                            : name + " is not an ordered-set aggregate, so it cannot have WITHIN GROUP");
        }
        if (orderedSet && call.over() != null) {
            throw resolved.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "OVER is not supported for ordered-set aggregate " + name);
        }
        // These two are aggregates only where an ORDER BY says which value is meant.
        boolean needsOrder = name.endsWith("first_value") || name.endsWith("last_value");
        if (call.over() == null
                && (kind == FunctionKind.WINDOW
                        || (needsOrder && call.aggregation().order().isEmpty()))) {
            throw resolved.error(SqlState.WRONG_OBJECT_TYPE, "window function " + name + " requires an OVER clause");
        }
        if (kind == FunctionKind.AGGREGATE
                && resolved.arguments.isEmpty()
                && !call.aggregation().star()) {
            throw resolved.error(
                    SqlState.WRONG_OBJECT_TYPE, name + "(*) must be used to call a parameterless aggregate function");
        }
    }
}
