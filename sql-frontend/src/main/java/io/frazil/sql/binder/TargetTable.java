package io.frazil.sql.binder;

import static io.frazil.sql.binder.Errors.quote;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.functions.CastContext;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.catalog.ColumnDefinition;
import io.frazil.sql.catalog.Layout;
import io.frazil.sql.catalog.Privilege;
import io.frazil.sql.catalog.Relation;
import io.frazil.sql.catalog.Sequence;
import io.frazil.sql.parser.SqlParser;
import io.frazil.sql.syntax.FromItem;
import io.frazil.sql.syntax.Modification;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Term;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The table that a statement writes to: its columns, their defaults, and how values are assigned to them. */
final class TargetTable {
    private final Binding binding;
    private final Relation relation;
    private final Name name;

    TargetTable(Binding binding, Modification.Target target, Privilege needed) {
        this.binding = binding;
        this.relation = new StoredRelations(binding).find(target.table(), needed);
        this.name = target.alias() != null ? target.alias() : new Name(relation.name(), 0);
        if (relation.kind() != Relation.Kind.TABLE) {
            throw Errors.at(
                    0,
                    relation.kind() == Relation.Kind.VIEW ? SqlState.FEATURE_NOT_SUPPORTED : SqlState.WRONG_OBJECT_TYPE,
                    "cannot change " + relation.kind().noun() + " " + quote(relation.name()));
        }
    }

    /** Casts a value for storing in a column. {@code what} names the value in an error. */
    static RexNode assign(Coercions coercions, Value value, ColumnDefinition column, String what) {
        RexNode cast = coercions.tryCast(value, column.type(), CastContext.ASSIGNMENT);
        if (cast == null) {
            throw Errors.at(
                            value.position(),
                            SqlState.DATATYPE_MISMATCH,
                            "column " + quote(column.name()) + " is of type " + Errors.show(column.type()) + " but "
                                    + what + " is of type " + Errors.show(value.type()))
                    .withHint("You will need to rewrite or cast the expression.");
        }
        return cast;
    }

    Relation relation() {
        return relation;
    }

    Layout layout() {
        return relation.layout();
    }

    int width() {
        return relation.columns().size();
    }

    ColumnDefinition column(int index) {
        return relation.columns().get(index);
    }

    /** The table as the statement names it, over one value for each of its columns. */
    Range range(List<RexNode> values) {
        return range(values, name);
    }

    Range range(List<RexNode> values, Name alias) {
        return StoredRelations.range(relation, values)
                .aliased(new FromItem.Alias(alias, List.of(), List.of()))
                .asTarget();
    }

    /** The rows that the table holds, for changing them. */
    Source existingRows() {
        requireChangeable();
        var rows = new StoredRelations(binding).read(relation).rows();
        return Source.of(rows, range(rows.columns()));
    }

    void requireChangeable() {
        if (relation.appendOnly()) {
            throw Errors.at(
                    0,
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot change the rows of append-only table " + quote(relation.name()));
        }
    }

    int indexOf(Name column) {
        for (int i = 0; i < width(); i++) {
            if (!column(i).hidden() && column(i).name().equals(column.text())) {
                return i;
            }
        }
        throw Errors.at(
                column.position(),
                SqlState.UNDEFINED_COLUMN,
                "column " + quote(column.text()) + " of relation " + quote(relation.name()) + " does not exist");
    }

    /** The value that a term, which may be DEFAULT, gives a column. */
    RexNode value(int index, Term term, TermBinder terms) {
        return term instanceof Term.Default
                ? defaultOf(index)
                : value(index, terms.bindToward(term, column(index).type(), CastContext.ASSIGNMENT), terms.scope());
    }

    RexNode value(int index, Value value, Scope scope) {
        ColumnDefinition column = column(index);
        if (column.isGeneratedAlways()) {
            throw generated(column, scope.clause() == Clause.UPDATE);
        }
        return assign(binding.coercions(), value, column, "expression");
    }

    RexNode defaultOf(int index) {
        if (column(index).sequence() != null) {
            List<RexNode> arguments = List.of(
                    Scalars.constant(Datum.ofWord(SqlType.INT8, relation.id())),
                    Scalars.constant(Datum.ofWord(SqlType.INT8, index)));
            RexNode next = Scalars.call(Sequence.NEXT_VALUE, arguments, SqlType.INT8);
            return binding.coercions().cast(new Value(next, 0), column(index).type(), CastContext.ASSIGNMENT);
        }
        String text = column(index).defaultValue();
        return text == null
                ? Scalars.nullOf(column(index).type())
                : NumberedColumns.asDefault(
                        stored(text, index, Scope.root(binding).in(Clause.DEFAULT)));
    }

    /** The value that an expression of the table's definition gives a column. */
    RexNode stored(String text, int index, Scope scope) {
        SqlType type = column(index).type();
        Value value = new TermBinder(scope).bindToward(SqlParser.parseExpression(text), type, CastContext.ASSIGNMENT);
        return binding.coercions().cast(value, type, CastContext.ASSIGNMENT);
    }

    private static SqlException generated(ColumnDefinition definition, boolean update) {
        String column = definition.name();
        return new SqlException(
                        SqlState.GENERATED_ALWAYS,
                        update
                                ? "column " + quote(column) + " can only be updated to DEFAULT"
                                : "cannot insert a non-DEFAULT value into column " + quote(column))
                .withDetail("Column " + quote(column)
                        + (definition.isIdentity()
                                ? " is an identity column defined as GENERATED ALWAYS."
                                : " is a generated column."));
    }
}
