package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** A scalar expression over one row. Operands are evaluated left to right, and only as far as the result needs. */
public sealed interface Expression {
    SqlType type();

    default List<Expression> operands() {
        return List.of();
    }

    /** This expression and all that lie within it. One object is listed once, however many places it is used in. */
    default List<Expression> parts() {
        List<Expression> parts = new ArrayList<>(List.of(this));
        Set<Expression> listed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).operands().stream().filter(listed::add).forEach(parts::add);
        }
        return parts;
    }

    /** Whether it reads a column of the input row. */
    default boolean usesRow() {
        return parts().stream().anyMatch(Input.class::isInstance);
    }

    /** A column of the input row. */
    record Input(int index, SqlType type) implements Expression {}

    /** A constant. */
    record Literal(Datum value) implements Expression {
        @Override
        public SqlType type() {
            return value.type();
        }
    }

    /** A value given when an ad-hoc plan is run, counted from 0. */
    record Parameter(int index, SqlType type) implements Expression {}

    /** The time of the transaction or, in a view, of the epoch. */
    record Now() implements Expression {
        @Override
        public SqlType type() {
            return SqlType.TIMESTAMPTZ;
        }
    }

    /**
     * A function, operator or cast of the registry, whose operands already have the types that it takes.
     *
     * @param function the registry's stable identifier, such as {@code +(int4,int4)}
     */
    record Call(String function, List<Expression> operands, SqlType type) implements Expression {
        /** The function that gives a struct's field by its number. */
        public static final String FIELD = "$field(record,int4)";

        /** The number of the field, if this gives one of an input column; and otherwise -1. */
        public int fieldNumber() {
            return function.equals(FIELD)
                            && operands.get(0) instanceof Input
                            && operands.get(1) instanceof Literal field
                    ? (int) field.value().toCell().getLong()
                    : -1;
        }
    }

    /** An expression whose result is a boolean. */
    sealed interface Predicate extends Expression {
        @Override
        default SqlType type() {
            return SqlType.BOOLEAN;
        }
    }

    /** Three-valued AND, which stops at the first false operand. */
    record And(List<Expression> operands) implements Predicate {}

    /** Three-valued OR, which stops at the first true operand. */
    record Or(List<Expression> operands) implements Predicate {}

    /** Three-valued NOT. */
    record Not(Expression operand) implements Predicate {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }
    }

    /** Whether the value as a whole is null. */
    record IsNull(Expression operand) implements Predicate {
        @Override
        public List<Expression> operands() {
            return List.of(operand);
        }
    }

    /** Compares two values whose types have the same key form, in the order of that form. */
    record Compare(Comparison comparison, Expression left, Expression right) implements Predicate {
        @Override
        public List<Expression> operands() {
            return List.of(left, right);
        }
    }

    /** The result of the first branch whose condition is true, or else {@code otherwise}. */
    record Case(List<When> branches, Expression otherwise, SqlType type) implements Expression {
        @Override
        public List<Expression> operands() {
            List<Expression> operands = new ArrayList<>();
            for (When branch : branches) {
                operands.add(branch.condition());
                operands.add(branch.result());
            }
            operands.add(otherwise);
            return operands;
        }
    }

    /** A branch of a {@link Case}. */
    record When(Expression condition, Expression result) {}

    /** The first operand that is not null. */
    record Coalesce(List<Expression> operands, SqlType type) implements Expression {}
}
