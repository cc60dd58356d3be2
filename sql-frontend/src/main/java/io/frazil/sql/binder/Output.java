package io.frazil.sql.binder;

import io.frazil.core.type.Field;
import io.frazil.sql.algebra.Relation;
import java.util.List;

/**
 * What a query gives. Its columns are expressions over {@code rows} that have yet to be computed, so that INSERT and
 * UNION can still decide the types of its UNKNOWN literals.
 */
record Output(Relation rows, List<Column> columns) {
    /** The same output over a relation of exactly its columns. */
    Output computed(Binding binding) {
        return over(binding.algebra().project(rows, binding.coercions().settled(Column.values(columns))));
    }

    /** The same names for the columns of another relation. */
    Output over(Relation other) {
        return new Output(other, Column.over(columns, other.columns()));
    }

    /** For an output that is {@link #computed}: a use of it that has columns of its own. */
    Output referenced(Binding binding) {
        return over(binding.algebra().reference(rows));
    }

    BoundQuery bound(Binding binding) {
        Output computed = computed(binding);
        List<Field> fields = computed.columns.stream()
                .map(column -> new Field(column.name(), column.value().type()))
                .toList();
        return new BoundQuery(
                computed.rows.node(),
                fields,
                computed.rows.columns().stream()
                        .map(binding.algebra()::originOf)
                        .toList());
    }
}
