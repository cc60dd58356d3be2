package io.frazil.sql.binder;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.FromItem;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A FROM item as names see it.
 *
 * @param name null for a join or subquery without an alias
 * @param table the stored relation that it reads
 * @param present true in the rows that an outer join has not made up
 * @param scalar whether its whole row is its one column, as for a function
 */
record Range(
        @Nullable String name,
        @Nullable Table table,
        List<Column> columns,
        Visibility visibility,
        RexNode present,
        boolean scalar) {
    /** How an item's columns can be named. */
    enum Visibility {
        ANY,
        /** Only after the item's name, because a join has taken them over. */
        QUALIFIED,
        /** They are found, but a LATERAL reference to them is an error. */
        FORBIDDEN
    }

    /**
     * A stored relation, with the columns of its primary key if it has one.
     *
     * @param written whether it is the statement's target, which needs SELECT only if one of its columns is named
     */
    record Table(long id, String schema, String name, List<RexNode> primaryKey, boolean written) {}

    static Range of(@Nullable String name, List<Column> columns) {
        return new Range(name, null, columns, Visibility.ANY, Scalars.TRUE, false);
    }

    Range aliased(FromItem.@Nullable Alias alias) {
        if (alias == null) {
            return this;
        }
        if (alias.columns().size() > columns.size()) {
            throw Errors.at(
                    0,
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "table " + Errors.quote(alias.name().text()) + " has " + columns.size() + " columns available but "
                            + alias.columns().size() + " columns specified");
        }
        return new Range(
                alias.name().text(), table, Column.renamed(columns, alias.columns()), visibility, present, scalar);
    }

    Range asTarget() {
        Table read = requireNonNull(table);
        return new Range(
                name,
                new Table(read.id, read.schema, read.name, read.primaryKey, true),
                columns,
                visibility,
                present,
                scalar);
    }

    Range with(Visibility other) {
        return new Range(name, table, columns, other, present, scalar);
    }

    Range presentIf(RexNode marker) {
        return present.equals(Scalars.TRUE) ? new Range(name, table, columns, visibility, marker, scalar) : this;
    }

    boolean holds(RexNode column) {
        return present.equals(column)
                || columns.stream().anyMatch(candidate -> Scalars.contains(candidate.node(), column::equals));
    }

    /** Whether it is a stored relation under its own name, so that its schema can qualify it. */
    boolean isIn(String schema) {
        return table != null && table.schema.equals(schema) && table.name.equals(name);
    }

    /** The system column of this name, if it is one that Frazil has. */
    @Nullable
    RexNode systemColumn(String column) {
        return table != null && column.equals("tableoid")
                ? Scalars.onlyIf(present, Scalars.constant(Datum.ofWord(SqlType.OID, table.id)))
                : null;
    }

    RexNode wholeRow() {
        return scalar ? columns.get(0).node() : Scalars.onlyIf(present, Structs.of(columns));
    }
}
