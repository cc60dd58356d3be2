package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.SelectItem;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The output columns of a query, to which ORDER BY, GROUP BY and DISTINCT ON can refer by name or number. */
final class SelectList {
    private static final int MAX_ENTRIES = 1664;

    private final List<Column> columns;

    SelectList(List<Column> columns) {
        this.columns = new ArrayList<>(columns);
    }

    static SelectList bind(List<SelectItem> items, Scope scope) {
        TermBinder terms = new TermBinder(scope);
        List<Column> columns = new ArrayList<>();
        for (SelectItem item : items) {
            if (ReferenceBinder.isStar(item.value())) {
                columns.addAll(new ReferenceBinder(terms).expand(item.value()));
            } else {
                Value value = terms.bind(item.value());
                columns.add(new Column(
                        item.alias() != null ? item.alias() : OutputNames.of(item.value(), scope.level()), value));
            }
            requireWidth(columns.size());
        }
        return new SelectList(columns);
    }

    static void requireWidth(int entries) {
        if (entries > MAX_ENTRIES) {
            throw Errors.at(0, SqlState.TOO_MANY_COLUMNS, "target lists can have at most " + MAX_ENTRIES + " entries");
        }
    }

    List<Column> columns() {
        return List.copyOf(columns);
    }

    /** Gives every column its final type, as DISTINCT needs. */
    void settle(Coercions coercions) {
        columns.replaceAll(column -> column.with(coercions.settled(column.value())));
    }

    /** What a key of the scope's clause means: an output column by number or name, or else an expression. */
    RexNode key(Term term, Scope scope) {
        int index = -1;
        if (term instanceof Term.Literal literal) {
            index = byNumber(literal, scope.clause());
        } else if (term instanceof Reference.Column column && column.parts().size() == 1) {
            String name = column.parts().get(0);
            boolean inputFirst =
                    scope.clause() == Clause.GROUP_BY && new ColumnLookup(scope, term.position()).hasOwnColumn(name);
            index = inputFirst ? -1 : byName(name, scope.clause(), term.position());
        }
        if (index < 0) {
            return scope.coercions().settled(new TermBinder(scope).bind(term));
        }
        Column column = columns.get(index);
        RexNode settled = scope.coercions().settled(column.value());
        columns.set(index, column.with(settled));
        return settled;
    }

    private int byNumber(Term.Literal literal, Clause clause) {
        if (literal.kind() != Term.LiteralKind.INTEGER || literal.text().length() > 10) {
            throw Errors.at(literal.position(), SqlState.SYNTAX_ERROR, "non-integer constant in " + clause.noun());
        }
        long number = Long.parseLong(literal.text());
        if (number < 1 || number > columns.size()) {
            throw Errors.at(
                    literal.position(),
                    SqlState.INVALID_COLUMN_REFERENCE,
                    clause.noun() + " position " + number + " is not in select list");
        }
        return (int) number - 1;
    }

    private int byName(String name, Clause clause, int position) {
        int found = -1;
        for (int i = 0; i < columns.size(); i++) {
            if (!columns.get(i).name().equals(name)) {
                continue;
            }
            if (found < 0) {
                found = i;
            } else if (!columns.get(found).node().equals(columns.get(i).node())) {
                throw Errors.at(
                        position,
                        SqlState.AMBIGUOUS_COLUMN,
                        clause.noun() + " " + Errors.quote(name) + " is ambiguous");
            }
        }
        return found;
    }
}
