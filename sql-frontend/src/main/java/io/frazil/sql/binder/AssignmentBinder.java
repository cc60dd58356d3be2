package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Subquery;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Binds one SET clause. */
final class AssignmentBinder {
    private final TermBinder terms;
    private final TargetTable target;
    private final List<RexNode> row;
    private final Set<Integer> assigned = new HashSet<>();

    AssignmentBinder(Scope scope, TargetTable target, List<RexNode> old) {
        this.terms = new TermBinder(scope.in(Clause.UPDATE));
        this.target = target;
        this.row = new ArrayList<>(old);
    }

    /** The new row. */
    List<RexNode> bind(List<Modification.Assignment> assignments) {
        for (Modification.Assignment assignment : assignments) {
            List<Integer> columns =
                    assignment.columns().stream().map(this::claim).toList();
            Term value = assignment.value();
            if (assignment.partial()) {
                throw Errors.unsupported(assignment.columns().get(0).position(), "assignment to a part of a column");
            } else if (!assignment.rowwise()) {
                setTerms(columns, List.of(value), value);
            } else if (value instanceof Subquery.Scalar subquery) {
                setValues(columns, new SubqueryBinder(terms).row(subquery, columns.size()), value);
            } else if (value instanceof Constructor.Row written) {
                setTerms(columns, written.members(), value);
            } else {
                throw Errors.at(
                        value.start(),
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "source for a multiple-column UPDATE item must be a sub-SELECT or ROW() expression");
            }
        }
        return row;
    }

    private int claim(Name column) {
        int index = target.indexOf(column);
        if (!assigned.add(index)) {
            throw Errors.at(
                    0, SqlState.SYNTAX_ERROR, "multiple assignments to same column " + Errors.quote(column.text()));
        }
        return index;
    }

    private void setTerms(List<Integer> columns, List<Term> values, Term whole) {
        if (columns.size() > 1 && values.stream().anyMatch(ReferenceBinder::isStar)) {
            setValues(columns, terms.expand(values), whole);
            return;
        }
        requireCount(columns, values.size(), whole);
        for (int i = 0; i < columns.size(); i++) {
            row.set(columns.get(i), target.value(columns.get(i), values.get(i), terms));
        }
    }

    private void setValues(List<Integer> columns, List<Value> values, Term whole) {
        requireCount(columns, values.size(), whole);
        for (int i = 0; i < columns.size(); i++) {
            row.set(columns.get(i), target.value(columns.get(i), values.get(i), terms.scope()));
        }
    }

    private static void requireCount(List<Integer> columns, int values, Term whole) {
        if (columns.size() != values) {
            throw Errors.at(whole.start(), SqlState.SYNTAX_ERROR, "number of columns does not match number of values");
        }
    }
}
