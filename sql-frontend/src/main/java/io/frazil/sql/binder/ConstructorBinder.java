package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.functions.CastContext;
import io.frazil.functions.FunctionIds;
import io.frazil.sql.algebra.Scalars;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Binds ARRAY[…] and ROW(…). */
final class ConstructorBinder {
    private final TermBinder terms;
    private final Coercions coercions;

    ConstructorBinder(TermBinder terms) {
        this.terms = terms;
        this.coercions = terms.scope().coercions();
    }

    static RexNode array(List<RexNode> elements, SqlType element) {
        return Scalars.call(FunctionIds.ARRAY, elements, SqlType.arrayOf(element));
    }

    RexNode bind(Constructor constructor) {
        if (constructor instanceof Constructor.Row row) {
            return Structs.anonymous(coercions.settled(terms.expand(row.members())));
        }
        List<Value> elements = terms.bind(((Constructor.Array) constructor).elements());
        if (elements.isEmpty()) {
            throw Errors.at(
                            constructor.position(),
                            SqlState.INDETERMINATE_DATATYPE,
                            "cannot determine type of empty array")
                    .withHint("Explicitly cast to the desired type, for example ARRAY[]::integer[].");
        }
        SqlType element = coercions.common("ARRAY", elements);
        refuseNested(elements);
        return array(coercions.implicit(elements, element), element);
    }

    /** Casts the parts to those of {@code type}, if it has the same shape, before their own types are decided. */
    RexNode toward(Constructor constructor, SqlType type, CastContext context) {
        if (constructor instanceof Constructor.Array array
                && type.kind() == TypeKind.ARRAY
                && (context == CastContext.EXPLICIT || type.element().kind() == TypeKind.STRUCT)) {
            List<Value> elements = array.elements().stream()
                    .map(element -> terms.bindToward(element, type.element(), context))
                    .toList();
            refuseNested(elements);
            return array(
                    elements.stream()
                            .map(element -> coercions.cast(element, type.element(), context))
                            .toList(),
                    type.element());
        }
        if (constructor instanceof Constructor.Row row
                && type.kind() == TypeKind.STRUCT
                && row.members().size() == type.fields().size()
                && row.members().stream().noneMatch(ReferenceBinder::isStar)) {
            return struct(row.members(), type.fields(), context);
        }
        return bind(constructor);
    }

    private RexNode struct(List<Term> members, List<Field> fields, CastContext context) {
        List<Column> cast = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            SqlType type = fields.get(i).type();
            Value member = terms.bindToward(members.get(i), type, context);
            cast.add(Column.of(fields.get(i).name(), coercions.cast(member, type, context)));
        }
        return Structs.of(cast);
    }

    private static void refuseNested(List<Value> elements) {
        for (Value element : elements) {
            if (element.is(TypeKind.ARRAY)) {
                throw Errors.unsupported(element.position(), "a multidimensional array");
            }
        }
    }
}
