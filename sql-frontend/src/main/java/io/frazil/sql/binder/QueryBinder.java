package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.QueryBody;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Binds a query of any kind. */
final class QueryBinder {
    private QueryBinder() {}

    /** Binds a query that stands at {@code outer}. */
    static Output bind(Query query, Scope outer) {
        Scope scope = CommonTable.define(query.with(), outer.inner());
        if (query.body() instanceof QueryBody.Select select) {
            return SelectBinder.bind(query, select, scope);
        }
        Output body = query.body() instanceof QueryBody.SetOperation operation
                ? new SetOperationBinder(scope, operation).bind()
                : values((QueryBody.Values) query.body(), scope);
        return sorted(query, body, scope);
    }

    /** Applies ORDER BY and the limits to VALUES or a set operation. */
    static Output sorted(Query query, Output body, Scope scope) {
        if (query.order().isEmpty() && query.limits().isEmpty()) {
            return body;
        }
        LimitBinder limits = new LimitBinder(scope, query.limits());
        Range range = Range.of(null, body.columns());
        scope.level().ranges.add(range);
        OrderBinder order =
                new OrderBinder(scope.seeing(List.of(range)), new SelectList(body.columns()), query.order());
        Level level = scope.level();
        if (query.body() instanceof QueryBody.SetOperation) {
            order.requireOutputs(SqlState.FEATURE_NOT_SUPPORTED, "invalid UNION/INTERSECT/EXCEPT ORDER BY clause");
        } else if (level.hasSetCalls
                || !level.aggregates.isEmpty()
                || !level.groupingMasks.isEmpty()
                || !level.windowCalls.isEmpty()) {
            order.requireOutputs(SqlState.FEATURE_NOT_SUPPORTED, "invalid VALUES ORDER BY clause");
        }
        return new Output(limits.sort(body.rows(), order.order()), body.columns());
    }

    private static Output values(QueryBody.Values values, Scope scope) {
        TermBinder terms = new TermBinder(scope.in(Clause.VALUES));
        List<List<Value>> rows = new ArrayList<>();
        for (List<Term> written : values.rows()) {
            List<Value> row = terms.expand(written);
            requireSameLength(rows.isEmpty() ? row.size() : rows.get(0).size(), row.size(), written);
            rows.add(row);
        }
        SelectList.requireWidth(rows.get(0).size());
        List<SqlType> types = commonTypes("VALUES", rows, scope.coercions());
        List<List<RexNode>> cast =
                rows.stream().map(row -> scope.coercions().implicit(row, types)).toList();
        Relation relation = scope.algebra().values(cast, types);
        List<Column> columns = new ArrayList<>();
        for (Value first : rows.get(0)) {
            columns.add(new Column("column" + (columns.size() + 1), first.with(relation.column(columns.size()))));
        }
        return new Output(relation, columns);
    }

    static void requireSameLength(int expected, int actual, List<Term> row) {
        if (actual != expected) {
            throw Errors.at(row.get(0).start(), SqlState.SYNTAX_ERROR, "VALUES lists must all be the same length");
        }
    }

    /** The common type of each column of rows that have the same width. */
    static List<SqlType> commonTypes(String construct, List<List<Value>> rows, Coercions coercions) {
        List<SqlType> types = new ArrayList<>();
        for (int i = 0; i < rows.get(0).size(); i++) {
            int column = i;
            types.add(coercions.common(
                    construct, rows.stream().map(row -> row.get(column)).toList()));
        }
        return types;
    }
}
