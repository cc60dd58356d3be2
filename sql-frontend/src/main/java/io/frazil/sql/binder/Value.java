package io.frazil.sql.binder;

import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.sql.algebra.Scalars;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.rex.RexNode;

/** A bound expression and where it began. Only a literal or a parameter can have type UNKNOWN. */
record Value(RexNode node, int position) {
    private static final int MAX_REPEATED_SIZE = 20_000;

    static List<SqlType> types(List<Value> values) {
        return values.stream().map(Value::type).toList();
    }

    static List<RexNode> nodes(List<Value> values) {
        return values.stream().map(Value::node).toList();
    }

    SqlType type() {
        return Scalars.typeOf(node);
    }

    boolean is(TypeKind kind) {
        return type().kind() == kind;
    }

    Value with(RexNode other) {
        return new Value(other, position);
    }

    /** This value, for a construct that uses it more than once. Nesting those multiplies the size, so it is limited. */
    Value repeatable() {
        AtomicInteger size = new AtomicInteger();
        if (Scalars.contains(node, part -> size.incrementAndGet() > MAX_REPEATED_SIZE)) {
            throw Errors.at(position, SqlState.STATEMENT_TOO_COMPLEX, "expression is too complex")
                    .withHint("Compute its inner parts in a subquery.");
        }
        return this;
    }
}
