package io.frazil.executor.expression;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Column;
import io.frazil.core.batch.StructMembers;
import io.frazil.core.plan.Expression;
import io.frazil.core.value.Cell;
import org.jspecify.annotations.Nullable;

/** One field of a struct column. As a call of a function, it would copy the whole struct for each row. */
final class MemberValue extends Evaluator {
    private final int column;
    private final StructMembers members;
    private final Cell value = new Cell();

    private MemberValue(int column, StructMembers members) {
        this.column = column;
        this.members = members;
    }

    /** The piece for an expression, or null if it is anything else. */
    static @Nullable Piece of(Expression expression) {
        if (expression instanceof Expression.Call call && call.fieldNumber() >= 0) {
            int struct = ((Expression.Input) call.operands().get(0)).index();
            return scope -> new MemberValue(
                    struct, new StructMembers(call.fieldNumber(), call.type().isWord()));
        }
        return null;
    }

    @Override
    public Cell evaluate(Batch input, int row) {
        return members.get(input.column(column), row, value);
    }

    @Override
    public void project(Batch input, int from, int to, Column out) {
        members.append(input.column(column), from, to, out);
    }
}
