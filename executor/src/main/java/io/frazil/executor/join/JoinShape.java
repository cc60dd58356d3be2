package io.frazil.executor.join;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Join;
import io.frazil.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** What operators need to know of a join, by side. */
record JoinShape(Join.Kind kind, Side left, Side right, List<SqlType> types) {
    static final int LEFT = 0;
    static final int RIGHT = 1;
    static final int NO_RANGE = -1;

    /**
     * One input.
     *
     * @param range the range column, or {@link #NO_RANGE}
     * @param comparison how a row of this side compares, in the range column, with the rows that it matches
     * @param required the columns in which a null matches nothing
     * @param countsMatches whether what a row gives depends on how many matches it has
     */
    record Side(
            List<SqlType> types,
            List<Integer> keys,
            int range,
            Comparison comparison,
            List<Integer> required,
            boolean countsMatches,
            boolean packed) {
        /** Whether the rows that match a row of the other side are those from some point of the order onwards. */
        boolean matchesUpwards() {
            return comparison.holds(1);
        }
    }

    static JoinShape of(Join join) {
        Join.Kind kind = join.kind();
        Join.Condition range = join.range();
        if (range != null && range.comparison().holds(1) == range.comparison().holds(-1)) {
            throw new IllegalArgumentException(range + " is not a range");
        }
        // Without a range, every row has the empty range key, which is at least that of any other.
        Comparison ofLeft = range == null ? Comparison.GREATER_OR_EQUAL : range.comparison();
        Comparison ofRight = range == null ? ofLeft : ofLeft.mirrored();
        boolean countsLeft = kind != Join.Kind.INNER && kind != Join.Kind.RIGHT;
        boolean countsRight = kind == Join.Kind.RIGHT || kind == Join.Kind.FULL;
        return new JoinShape(
                kind,
                side(join, join.left().types(), Join.Condition::left, ofLeft, countsLeft, join.packsLeft()),
                side(join, join.right().types(), Join.Condition::right, ofRight, countsRight, join.packsRight()),
                join.types());
    }

    /** Whether the output has the right side's columns. */
    boolean givesPairs() {
        return kind.givesRight();
    }

    private static Side side(
            Join join,
            List<SqlType> types,
            ToIntFunction<Join.Condition> column,
            Comparison comparison,
            boolean countsMatches,
            boolean packed) {
        List<Integer> keys = new ArrayList<>();
        List<Integer> required = new ArrayList<>();
        for (Join.Condition key : join.keys()) {
            keys.add(column.applyAsInt(key));
            if (key.comparison() != Comparison.NOT_DISTINCT) {
                required.add(column.applyAsInt(key));
            }
        }
        int range = join.range() == null ? NO_RANGE : column.applyAsInt(join.range());
        if (range != NO_RANGE) {
            required.add(range);
        }
        return new Side(types, keys, range, comparison, required, countsMatches, packed);
    }
}
