package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.TypeKind;
import io.frazil.sql.algebra.Algebra;
import io.frazil.sql.algebra.Ordering;
import io.frazil.sql.algebra.Over;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.QueryBody;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/**
 * Binds one SELECT. The constructor binds its clauses, in the order in which PostgreSQL finds their errors; {@link #build}
 * then stacks the operators, rewriting what is still to be computed after each.
 */
final class SelectBinder {
    private final Scope scope;
    private final Algebra algebra;
    private final QueryBody.Select select;
    private final RexNode having;
    private final List<Set<RexNode>> groupingSets;
    private final LimitBinder limits;
    private final boolean readsRecursively;
    private final Map<RexNode, Over> windowCalls = new LinkedHashMap<>();

    private Relation rows;
    private List<Column> columns;
    private List<Ordering> order;
    private List<RexNode> distinctOn;

    private SelectBinder(Query query, QueryBody.Select select, Scope empty) {
        this.algebra = empty.algebra();
        this.select = select;
        RecursiveReads reads = empty.binding().recursiveReads();
        int earlierReads = reads.count();
        Source from = new FromBinder(empty).bind(select.from());
        this.readsRecursively = reads.count() > earlierReads;
        this.scope = empty.seeing(from.ranges());

        select.windows().forEach(new WindowBinder(new TermBinder(scope))::define);

        SelectList list = SelectList.bind(select.items(), scope);
        this.rows = algebra.filter(from.rows(), TermBinder.condition(select.where(), scope, Clause.WHERE));
        this.having = TermBinder.condition(select.having(), scope, Clause.HAVING);
        OrderBinder orderBy = new OrderBinder(scope, list, query.order());
        this.groupingSets = new GroupingSets(scope, list).bind(select.groupBy());
        if (select.distinct()) {
            list.settle(scope.coercions());
            orderBy.requireOutputs(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "for SELECT DISTINCT, ORDER BY expressions must appear in select list");
        }
        this.distinctOn = orderBy.distinctOn(select.distinctOn());
        this.limits = new LimitBinder(scope, query.limits());
        this.columns = list.columns();
        this.order = orderBy.order();
        scope.level().windowCalls.forEach((call, column) -> windowCalls.put(column.node(), call));
    }

    static Output bind(Query query, QueryBody.Select select, Scope scope) {
        return new SelectBinder(query, select, scope).build();
    }

    private Output build() {
        Level level = scope.level();
        if (!select.groupBy().elements().isEmpty()
                || select.having() != null
                || !level.aggregates.isEmpty()
                || !level.groupingMasks.isEmpty()) {
            group();
        }
        if (!windowCalls.isEmpty()) {
            rows = algebra.window(rows, windowCalls);
        }
        if (level.hasSetCalls) {
            List<RexNode> pending = pending();
            SetExpansion expansion = SetExpansion.of(scope, rows, pending);
            advance(expansion.rows(), pending, expansion.values());
        }
        if (select.distinct() || !distinctOn.isEmpty() || !order.isEmpty()) {
            List<RexNode> pending = pending();
            Relation computed = algebra.project(rows, pending);
            advance(computed, pending, computed.columns());
        }
        if (select.distinct()) {
            rows = algebra.distinct(rows);
        } else if (!distinctOn.isEmpty()) {
            rows = algebra.distinctOn(rows, distinctOn, order);
        }
        return new Output(limits.sort(rows, order), columns);
    }

    private void group() {
        if (readsRecursively && !scope.level().aggregates.isEmpty()) {
            throw Errors.at(
                    scope.level().aggregates.values().iterator().next().position(),
                    SqlState.INVALID_RECURSION,
                    "aggregate functions are not allowed in a recursive query's recursive term");
        }
        Grouper grouper = new Grouper(scope, rows, groupingSets);
        rewrite(grouper::output);
        windowCalls.replaceAll((column, call) -> WindowBinder.rewrite(call, grouper::overGroups));
        RexNode condition = grouper.overGroups(having);
        rows = algebra.filter(grouper.groups(), condition);
    }

    /**
     * The expressions that are still to be computed. A key that is also an output is listed once, but outputs that are
     * equal stay apart, since they may be volatile. A literal without a type waits for whoever uses the output.
     */
    private List<RexNode> pending() {
        List<RexNode> pending = new ArrayList<>();
        columns.stream().filter(SelectBinder::isTyped).forEach(column -> pending.add(column.node()));
        List<RexNode> keys = new ArrayList<>(distinctOn);
        order.forEach(key -> keys.add(key.value()));
        for (RexNode key : keys) {
            if (!pending.contains(key)) {
                pending.add(key);
            }
        }
        return pending;
    }

    /** Moves on to a relation over which the {@link #pending} expressions are {@code after}. */
    private void advance(Relation next, List<RexNode> before, List<RexNode> after) {
        Map<RexNode, RexNode> moved = new HashMap<>();
        for (int i = 0; i < before.size(); i++) {
            moved.putIfAbsent(before.get(i), after.get(i));
        }
        List<Column> outputs = new ArrayList<>();
        int index = 0;
        for (Column column : columns) {
            outputs.add(isTyped(column) ? column.with(after.get(index++)) : column);
        }
        rewrite(value -> moved.getOrDefault(value, value));
        columns = outputs;
        rows = next;
    }

    private void rewrite(UnaryOperator<RexNode> change) {
        columns = columns.stream()
                .map(column -> column.with(change.apply(column.node())))
                .toList();
        order = OrderBinder.rewrite(order, change);
        distinctOn = distinctOn.stream().map(change).toList();
    }

    private static boolean isTyped(Column column) {
        return Scalars.typeOf(column.node()).kind() != TypeKind.UNKNOWN;
    }
}
