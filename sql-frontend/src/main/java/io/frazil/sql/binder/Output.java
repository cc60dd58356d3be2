package io.frazil.sql.binder;

import io.frazil.core.type.Field;
import io.frazil.sql.algebra.Ordering;
import io.frazil.sql.algebra.Relation;
import io.frazil.sql.algebra.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/**
 * What a query gives. Its columns are expressions over {@code rows} that have yet to be computed, so that INSERT and
 * UNION can still decide the types of its UNKNOWN literals.
 *
 * @param order the columns of {@code rows} by which the query sorted them
 */
record Output(Relation rows, List<Column> columns, List<Ordering> order) {
    static Output of(Relation rows, List<Column> columns) {
        return new Output(rows, columns, List.of());
    }

    /** Computes the columns, and keeps nothing else but the order. */
    Output computed(Binding binding) {
        List<RexNode> values = new ArrayList<>(binding.coercions().settled(Column.values(columns)));
        order.forEach(key -> values.add(key.value()));
        return over(binding.algebra().project(rows, values));
    }

    /** The same output over a relation that holds its columns and then its order. */
    Output over(Relation computed) {
        List<Ordering> moved = new ArrayList<>();
        for (Ordering key : order) {
            moved.add(new Ordering(computed.column(columns.size() + moved.size()), key.descending(), key.nullsFirst()));
        }
        return new Output(computed, Column.over(columns, computed.columns()), moved);
    }

    /** For an output that is {@link #computed}: a use of it that has columns of its own. */
    Output referenced(Binding binding) {
        return over(binding.algebra().reference(rows));
    }

    /** A relation of exactly the columns. */
    Relation relation(Binding binding) {
        return of(rows, columns).computed(binding).rows;
    }

    BoundQuery bound(Binding binding) {
        Relation relation = relation(binding);
        List<Field> fields = Column.over(columns, relation.columns()).stream()
                .map(column -> new Field(column.name(), Scalars.typeOf(column.node())))
                .toList();
        return new BoundQuery(relation.node(), fields);
    }
}
