package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Values;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.binder.BoundModification.PlannedRows;
import io.frazil.sql.binder.BoundModification.QueryRows;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.QueryBody;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds what one INSERT inserts, as whole rows of its table. */
final class InsertBinder {
    private final Scope scope;
    private final TargetTable target;
    private final List<Name> names;

    /** The column that each value of a row goes to. */
    private final List<Integer> columns;

    InsertBinder(Scope scope, TargetTable target, List<Name> names) {
        this.scope = scope;
        this.target = target;
        this.names = names;
        this.columns = names.isEmpty()
                ? target.layout().visible()
                : names.stream().map(target::indexOf).toList();
        Errors.refuseRepeatedColumns(names);
    }

    /** Binds a query or, if there is none, DEFAULT VALUES. */
    BoundModification.Rows bind(@Nullable Query source) {
        if (source == null) {
            return values(List.of(List.of()));
        }
        if (source.isBare()
                && source.body() instanceof QueryBody.Values values
                && values.rows().get(0).stream().noneMatch(ReferenceBinder::isStar)) {
            List<Term> first = values.rows().get(0);
            requireWidth(first.size(), index -> first.get(index).start());
            values.rows().forEach(row -> QueryBinder.requireSameLength(first.size(), row.size(), row));
            return values(values.rows());
        }
        Output output = QueryBinder.bind(source, scope);
        List<Value> values = Column.values(output.columns());
        requireWidth(values.size(), index -> values.get(index).position());
        List<RexNode> given = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            given.add(target.value(columns.get(i), values.get(i), scope));
        }
        return completed(output.rows(), given);
    }

    private BoundModification.Rows values(List<List<Term>> rows) {
        TermBinder terms = new TermBinder(scope.in(rows.size() == 1 ? Clause.SINGLE_ROW : Clause.VALUES));
        List<Integer> filled = columns.subList(0, rows.get(0).size());
        Values plain = NewRows.needCompleting(target.layout()) ? null : new PlainRows(terms, target, filled).plan(rows);
        if (plain != null) {
            return new PlannedRows(plain);
        }
        List<List<RexNode>> given = new ArrayList<>();
        for (List<Term> row : rows) {
            given.add(IntStream.range(0, row.size())
                    .mapToObj(index -> target.value(filled.get(index), row.get(index), terms))
                    .toList());
        }
        if (rows.size() == 1) {
            SetExpansion expansion = SetExpansion.of(scope, scope.algebra().unit(), given.get(0));
            return completed(expansion.rows(), expansion.values());
        }
        Relation relation = scope.algebra()
                .values(
                        given,
                        filled.stream()
                                .map(index -> target.column(index).type())
                                .toList());
        return completed(relation, relation.columns());
    }

    private BoundModification.Rows completed(Relation input, List<RexNode> given) {
        List<RexNode> row = new ArrayList<>();
        for (int column = 0; column < target.width(); column++) {
            int index = columns.indexOf(column);
            row.add(index >= 0 && index < given.size() ? given.get(index) : target.defaultOf(column));
        }
        return new QueryRows(
                new NewRows(scope.binding(), target).complete(input, row).node());
    }

    private void requireWidth(int width, IntUnaryOperator positionOfValue) {
        if (width > columns.size()) {
            throw Errors.at(
                    positionOfValue.applyAsInt(columns.size()),
                    SqlState.SYNTAX_ERROR,
                    "INSERT has more expressions than target columns");
        }
        if (width < names.size()) {
            throw Errors.at(
                    names.get(width).position(),
                    SqlState.SYNTAX_ERROR,
                    "INSERT has more target columns than expressions");
        }
    }
}
