package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.plan.SetOperation;
import io.frazil.core.type.SqlType;
import io.frazil.sql.algebra.Algebra;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.QueryBody;
import io.frazil.sql.syntax.QueryBody.SetOperator;
import java.util.ArrayList;
import java.util.List;

/** Binds a run of UNION, INTERSECT or EXCEPT, into a tree that stays shallow however long the run is. */
final class SetOperationBinder {
    private final Scope scope;
    private final Algebra algebra;
    private final QueryBody.SetOperation operation;

    SetOperationBinder(Scope scope, QueryBody.SetOperation operation) {
        this.scope = scope;
        this.algebra = scope.algebra();
        this.operation = operation;
    }

    Output bind() {
        RecursiveReads reads = scope.binding().recursiveReads();
        SetOperator operator = operation.operator();
        List<Output> operands = new ArrayList<>();
        for (Query operand : operation.operands()) {
            int earlierReads = reads.count();
            boolean subtracted = operator == SetOperator.EXCEPT && !operands.isEmpty();
            operands.add(QueryBinder.bind(operand, scope));
            if (subtracted || (operator != SetOperator.UNION && operation.all())) {
                reads.refuseSince(earlierReads, "within " + operator);
            }
        }
        return combine(operands);
    }

    Output combine(List<Output> operands) {
        List<SqlType> types = types(operands);
        List<Relation> inputs =
                operands.stream().map(operand -> cast(operand, types)).toList();
        Relation rows = switch (operation.operator()) {
            case UNION -> operation.all() ? union(inputs, types) : algebra.distinct(union(inputs, types));
            case INTERSECT -> intersection(inputs, types);
            case EXCEPT ->
                algebra.setOperation(
                        SetOperation.Kind.EXCEPT,
                        operation.all(),
                        inputs.get(0),
                        union(inputs.subList(1, inputs.size()), types),
                        types);
        };
        return new Output(rows, Column.over(operands.get(0).columns(), rows.columns()));
    }

    List<SqlType> types(List<Output> operands) {
        String construct = operation.operator().name();
        List<List<Value>> rows = new ArrayList<>();
        for (Output operand : operands) {
            List<Value> row = Column.values(operand.columns());
            if (row.size() != operands.get(0).columns().size()) {
                throw Errors.at(
                        row.isEmpty() ? 0 : row.get(0).position(),
                        SqlState.SYNTAX_ERROR,
                        "each " + construct + " query must have the same number of columns");
            }
            rows.add(row);
        }
        return QueryBinder.commonTypes(construct, rows, scope.coercions());
    }

    Relation cast(Output operand, List<SqlType> types) {
        return algebra.project(operand.rows(), scope.coercions().implicit(Column.values(operand.columns()), types));
    }

    private Relation union(List<Relation> inputs, List<SqlType> types) {
        return inputs.size() == 1 ? inputs.get(0) : algebra.unionAll(inputs, types);
    }

    private Relation intersection(List<Relation> inputs, List<SqlType> types) {
        if (inputs.size() == 1) {
            return inputs.get(0);
        }
        int middle = inputs.size() / 2;
        return algebra.setOperation(
                SetOperation.Kind.INTERSECT,
                operation.all(),
                intersection(inputs.subList(0, middle), types),
                intersection(inputs.subList(middle, inputs.size()), types),
                types);
    }
}
