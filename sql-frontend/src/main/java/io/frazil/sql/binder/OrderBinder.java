package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.sql.algebra.Ordering;
import io.frazil.sql.syntax.SortItem;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/** Binds the ORDER BY of one query, and checks it against DISTINCT. */
final class OrderBinder {
    private final Scope scope;
    private final SelectList list;
    private final List<Ordering> order = new ArrayList<>();
    private final List<Integer> positions = new ArrayList<>();

    OrderBinder(Scope scope, SelectList list, List<SortItem> items) {
        this.scope = scope;
        this.list = list;
        Set<RexNode> seen = new HashSet<>();
        for (SortItem item : items) {
            RexNode key = list.key(item.value(), scope.in(Clause.ORDER_BY));
            if (seen.add(key)) {
                order.add(new Ordering(key, item.descending(), item.nullsFirst()));
                positions.add(item.value().start());
            }
        }
    }

    static List<Ordering> rewrite(List<Ordering> order, UnaryOperator<RexNode> change) {
        return order.stream()
                .map(key -> new Ordering(change.apply(key.value()), key.descending(), key.nullsFirst()))
                .toList();
    }

    List<Ordering> order() {
        return order;
    }

    /** Refuses a key that is not an output column. */
    void requireOutputs(SqlState state, String problem) {
        List<RexNode> outputs = Column.nodes(list.columns());
        for (int i = 0; i < order.size(); i++) {
            if (!outputs.contains(order.get(i).value())) {
                throw Errors.at(positions.get(i), state, problem);
            }
        }
    }

    /** The keys of DISTINCT ON, which the order has to start with if it has any others. */
    List<RexNode> distinctOn(List<Term> terms) {
        List<RexNode> keys = terms.stream()
                .map(term -> list.key(term, scope.in(Clause.DISTINCT_ON)))
                .toList();
        List<RexNode> leading =
                order.stream().map(Ordering::value).takeWhile(keys::contains).toList();
        for (int i = 0; i < keys.size() && leading.size() < order.size(); i++) {
            if (!leading.contains(keys.get(i))) {
                throw Errors.at(
                        terms.get(i).start(),
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "SELECT DISTINCT ON expressions must match initial ORDER BY expressions");
            }
        }
        return keys;
    }
}
