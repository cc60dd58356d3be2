package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Aggregation;
import io.frazil.sql.algebra.Ordering;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.SortItem;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Binds one aggregate or GROUPING call. It is made before the arguments are bound, so that it can tell the uses of columns
 * inside them from those outside.
 */
final class AggregateBinder {
    private static final int MAX_GROUPING_ARGUMENTS = 31;

    private final TermBinder terms;
    private final Scope scope;
    private final int earlierUses;

    AggregateBinder(TermBinder terms) {
        this.terms = terms;
        this.scope = terms.scope();
        this.earlierUses = scope.level().uses.size();
    }

    static @Nullable RexNode filter(FunctionCall call, Scope scope) {
        Term filter = call.aggregation().filter();
        return filter == null ? null : TermBinder.condition(filter, scope, Clause.FILTER);
    }

    RexNode bind(CallBinder.Resolved resolved) {
        FunctionCall call = resolved.call();
        List<RexNode> arguments = scope.coercions()
                .implicit(resolved.arguments(), resolved.resolution().argumentTypes());
        List<Ordering> order = order(resolved, arguments);
        Aggregation aggregation = new Aggregation(
                resolved.resolution().id(),
                arguments,
                call.aggregation().distinct(),
                filter(call, scope),
                order,
                resolved.resolution().resultType());
        List<RexNode> direct =
                call.aggregation().withinGroup() ? arguments.subList(0, arguments.size() - 1) : List.of();
        return add(aggregation, direct, call.position());
    }

    /** Counts the rows that pass both {@code condition} and the call's FILTER, or their distinct values. */
    RexNode count(FunctionCall call, RexNode value, boolean distinct, RexNode condition) {
        RexNode written = filter(call, scope);
        RexNode filter = written == null ? condition : Scalars.and(List.of(written, condition));
        return add(
                new Aggregation("count(any)", List.of(value), distinct, filter, List.of(), SqlType.INT8),
                List.of(),
                call.position());
    }

    private RexNode add(Aggregation aggregation, List<RexNode> direct, int position) {
        List<RexNode> inputs = new ArrayList<>(aggregation.arguments());
        aggregation.order().forEach(key -> inputs.add(key.value()));
        if (aggregation.filter() != null) {
            inputs.add(aggregation.filter());
        }
        Scope owner = owner(inputs);
        owner.clause().require(Clause.Feature.AGGREGATE, position);
        inputs.forEach(input -> refuseNestedCalls(input, owner.level(), position));

        Level level = owner.level();
        level.directArguments.addAll(direct);
        if (direct.isEmpty()) {
            forgetUses();
        }
        return level.aggregates
                .computeIfAbsent(
                        aggregation, unused -> new Value(scope.algebra().newColumn(aggregation.type()), position))
                .node();
    }

    RexNode groupingMask(Term.Grouping grouping) {
        if (grouping.keys().size() > MAX_GROUPING_ARGUMENTS) {
            throw Errors.at(
                    grouping.position(), SqlState.TOO_MANY_ARGUMENTS, "GROUPING must have fewer than 32 arguments");
        }
        List<RexNode> keys = scope.coercions().settled(terms.bind(grouping.keys()));
        Scope owner = owner(keys);
        if (!owner.clause().allows(Clause.Feature.AGGREGATE)) {
            throw Errors.at(
                    grouping.position(),
                    SqlState.GROUPING_ERROR,
                    "grouping operations are not allowed in " + owner.clause().noun());
        }
        forgetUses();
        return owner.level()
                .groupingMasks
                .computeIfAbsent(
                        keys,
                        unused -> new Value(
                                scope.algebra().newColumn(SqlType.INT4),
                                grouping.keys().get(0).start()))
                .node();
    }

    private List<Ordering> order(CallBinder.Resolved resolved, List<RexNode> arguments) {
        FunctionCall.Aggregation clauses = resolved.call().aggregation();
        List<RexNode> written = Value.nodes(resolved.arguments());
        List<Ordering> order = new ArrayList<>();
        for (SortItem item : clauses.order()) {
            RexNode key;
            if (clauses.withinGroup()) {
                key = arguments.get(arguments.size() - clauses.order().size() + order.size());
            } else {
                Value value = terms.bind(item.value());
                int index = written.indexOf(value.node());
                key = clauses.distinct() && index >= 0
                        ? arguments.get(index)
                        : scope.coercions().settled(value);
            }
            if (clauses.distinct() && !arguments.contains(key)) {
                throw Errors.at(
                        item.value().start(),
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list");
            }
            order.add(new Ordering(key, item.descending(), item.nullsFirst()));
        }
        return order;
    }

    /** An aggregate belongs to the innermost query whose columns it uses, or to its own if it uses none. */
    private Scope owner(List<RexNode> inputs) {
        Set<RexNode> columns = new LinkedHashSet<>();
        inputs.forEach(input -> columns.addAll(Scalars.columnsOf(input)));
        for (Scope owner = scope; owner != null; owner = owner.outer()) {
            if (columns.stream().anyMatch(owner.level()::owns)) {
                return owner;
            }
        }
        return scope;
    }

    private void refuseNestedCalls(RexNode input, Level level, int position) {
        Value aggregate = level.aggregateIn(input);
        if (aggregate != null) {
            throw Errors.at(aggregate.position(), SqlState.GROUPING_ERROR, "aggregate function calls cannot be nested");
        }
        Value window = level.windowCallIn(input);
        if (window != null) {
            throw Errors.at(
                    window.position(),
                    SqlState.GROUPING_ERROR,
                    "aggregate function calls cannot contain window function calls");
        }
        SetExpansion.refuseInside("aggregate", scope, input, position);
    }

    private void forgetUses() {
        List<Level.Use> uses = scope.level().uses;
        uses.subList(earlierUses, uses.size()).clear();
    }
}
