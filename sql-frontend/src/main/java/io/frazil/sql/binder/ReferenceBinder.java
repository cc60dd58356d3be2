package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Datum;
import io.frazil.functions.CastContext;
import io.frazil.functions.FunctionIds;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.Term;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds columns, fields and subscripts. */
final class ReferenceBinder {
    private final TermBinder terms;
    private final Scope scope;

    ReferenceBinder(TermBinder terms) {
        this.terms = terms;
        this.scope = terms.scope();
    }

    static boolean isStar(Term term) {
        return term instanceof Reference.AllColumns || term instanceof Reference.AllMembers;
    }

    /** The columns that a star stands for. */
    List<Column> expand(Term star) {
        if (star instanceof Reference.AllColumns all) {
            return new ColumnLookup(scope, all.position()).all(all.qualifier());
        }
        Value struct = terms.bind(((Reference.AllMembers) star).value());
        if (!struct.is(TypeKind.STRUCT)) {
            throw Errors.at(0, SqlState.WRONG_OBJECT_TYPE, "type " + Errors.show(struct.type()) + " is not composite");
        }
        return Structs.members(struct);
    }

    RexNode bind(Reference reference) {
        if (reference instanceof Reference.Column column) {
            return new ColumnLookup(scope, column.position()).column(column.parts());
        }
        if (reference instanceof Reference.AllColumns all) {
            return new ColumnLookup(scope, all.position()).wholeRow(all.qualifier());
        }
        if (reference instanceof Reference.Member member) {
            return member(member);
        }
        if (reference instanceof Reference.Subscript subscript) {
            return subscript(subscript);
        }
        if (reference instanceof Reference.Slice slice) {
            Value container = terms.bind(slice.value());
            Value array = array(slice.value(), container);
            return Scalars.call(
                    FunctionIds.SLICE,
                    List.of(
                            array.node(),
                            bound(slice.lower(), 1, container),
                            bound(slice.upper(), Integer.MAX_VALUE, container)),
                    array.type());
        }
        throw Errors.at(
                reference.position(), SqlState.FEATURE_NOT_SUPPORTED, "row expansion via \"*\" is not supported here");
    }

    private RexNode member(Reference.Member member) {
        Value struct = terms.bind(member.value());
        if (!struct.is(TypeKind.STRUCT)) {
            throw Errors.at(
                    member.position(),
                    SqlState.WRONG_OBJECT_TYPE,
                    "column notation ." + member.name() + " applied to type " + Errors.show(struct.type())
                            + ", which is not a composite type");
        }
        return Structs.members(struct).stream()
                .filter(field -> field.name().equals(member.name()))
                .findFirst()
                .orElseThrow(() -> Errors.at(
                        member.position(),
                        SqlState.UNDEFINED_COLUMN,
                        "could not identify column " + Errors.quote(member.name()) + " in record data type"))
                .node();
    }

    private RexNode subscript(Reference.Subscript subscript) {
        Value container = terms.bind(subscript.value());
        if (container.is(TypeKind.JSONB)) {
            return jsonbSubscript(container, terms.bind(subscript.index()));
        }
        Value array = array(subscript.value(), container);
        return Scalars.call(
                FunctionIds.SUBSCRIPT,
                List.of(array.node(), index(subscript.index(), container)),
                array.type().element());
    }

    /** A subscript of jsonb is a path of one step, so a number also finds a key and a string an element. */
    private RexNode jsonbSubscript(Value container, Value key) {
        Coercions coercions = scope.coercions();
        if (coercions.tryCast(key, SqlType.TEXT, CastContext.IMPLICIT) == null
                && coercions.tryCast(key, SqlType.INT4, CastContext.IMPLICIT) == null) {
            throw Errors.at(
                            key.position(),
                            SqlState.DATATYPE_MISMATCH,
                            "subscript type " + Errors.show(key.type()) + " is not supported")
                    .withHint("jsonb subscript must be coercible to either integer or text.");
        }
        RexNode path = ConstructorBinder.array(
                List.of(coercions.cast(key, SqlType.TEXT, CastContext.ASSIGNMENT)), SqlType.TEXT);
        return coercions.operator("#>", List.of(container, key.with(path)), key.position());
    }

    private Value array(Term term, Value value) {
        if (value.type().isVector()) {
            return value.with(scope.coercions().implicit(value, value.type().asArray()));
        }
        boolean subscripted = term instanceof Reference.Subscript || term instanceof Reference.Slice;
        if (subscripted && !value.is(TypeKind.JSONB)) {
            throw Errors.unsupported(term.position(), "a multidimensional array");
        }
        if (!value.is(TypeKind.ARRAY)) {
            throw Errors.at(
                    value.position(),
                    SqlState.DATATYPE_MISMATCH,
                    value.is(TypeKind.JSONB)
                            ? "jsonb subscript does not support slices"
                            : "cannot subscript type " + Errors.show(value.type())
                                    + " because it does not support subscripting");
        }
        return value;
    }

    private RexNode bound(@Nullable Term term, int omitted, Value container) {
        return term == null ? Scalars.constant(Datum.ofWord(SqlType.INT4, omitted)) : index(term, container);
    }

    /** A subscript as an array counts it, from 1. */
    private RexNode index(Term term, Value container) {
        RexNode index = scope.coercions().tryCast(terms.bind(term), SqlType.INT4, CastContext.ASSIGNMENT);
        if (index == null) {
            throw Errors.at(term.start(), SqlState.DATATYPE_MISMATCH, "array subscript must have type integer");
        }
        if (!container.type().isVector()) {
            return index;
        }
        Value one = container.with(Scalars.constant(Datum.ofWord(SqlType.INT4, 1)));
        return scope.coercions().operator("+", List.of(one.with(index), one), term.start());
    }
}
