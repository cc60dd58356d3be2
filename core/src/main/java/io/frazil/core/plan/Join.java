package io.frazil.core.plan;

import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two inputs that meet every key, the range and the residual. With none of them it is a cross join.
 *
 * @param keys equalities, by which both sides' state is grouped
 * @param range an inequality, by whose columns the rows of each group are ordered, so that a change touches only the
 *     rows it matches
 * @param residual a condition over the left columns followed by the right ones
 * @param packsLeft whether an inner join stores the left rows of a key together, without merging those that are equal.
 *     That input must be append-only
 */
public record Join(
        Kind kind,
        PlanNode left,
        PlanNode right,
        List<Condition> keys,
        @Nullable Condition range,
        @Nullable Expression residual,
        boolean packsLeft,
        boolean packsRight)
        implements PlanNode {
    /** A join that keeps the rows of both sides one by one. */
    public Join(
            Kind kind,
            PlanNode left,
            PlanNode right,
            List<Condition> keys,
            @Nullable Condition range,
            @Nullable Expression residual) {
        this(kind, left, right, keys, range, residual, false, false);
    }

    /** What a join gives. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        /** The left rows that have a match. */
        SEMI,
        /** The left rows that have none. */
        ANTI,
        /** Each left row and a boolean, never null: whether it has a match. */
        MARK,
        /** As {@link #LEFT}, but a left row with several matches is the error of a scalar subquery. */
        SINGLE,
        /**
         * The left rows that meet the range against the right row with their keys. There is at most one such row, and
         * no residual. When its value changes, only the left rows between the old and the new value are touched.
         */
        THRESHOLD,
        /** As {@link #INNER}, but a left row meets the right rows of its own epoch, and later ones leave it alone. */
        LOOKUP,
        LEFT_LOOKUP,
        /** Each left row with the one right row that meets the range most narrowly. The residual then tests that pair. */
        ASOF,
        LEFT_ASOF;

        /** Whether the result has the right input's columns. */
        public boolean givesRight() {
            return this != SEMI && this != ANTI && this != MARK && this != THRESHOLD;
        }

        /** Whether a left row without a match is given with nulls. */
        public boolean padsRight() {
            return this == LEFT || this == FULL || this == SINGLE || this == LEFT_LOOKUP || this == LEFT_ASOF;
        }

        public boolean isLookup() {
            return this == LOOKUP || this == LEFT_LOOKUP;
        }

        public boolean isAsOf() {
            return this == ASOF || this == LEFT_ASOF;
        }
    }

    /** {@code left comparison right}, for a column of each input. The two have the same key form. */
    public record Condition(int left, Comparison comparison, int right) {}

    @Override
    public List<SqlType> types() {
        List<SqlType> types = new ArrayList<>(left.types());
        if (kind.givesRight()) {
            types.addAll(right.types());
        } else if (kind == Kind.MARK) {
            types.add(SqlType.BOOLEAN);
        }
        return types;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(left, right);
    }

    @Override
    public List<Expression> expressions() {
        return residual == null ? List.of() : List.of(residual);
    }
}
