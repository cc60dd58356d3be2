package io.frazil.planner.access;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Expression.Compare;
import io.frazil.core.plan.Seek;
import io.frazil.core.plan.SortKey;
import io.frazil.functions.FunctionIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The values and ranges to which conditions without volatile calls confine the columns of a relation. */
final class Restrictions {
    private final Map<Integer, Seek.Choice> choices = new HashMap<>();
    private final Map<Integer, Limit> lowers = new HashMap<>();
    private final Map<Integer, Limit> uppers = new HashMap<>();

    /** An end of a column's range, and what is known of the rows that have just that value. */
    private record Limit(
            Expression value, boolean inclusive, @Nullable Restrictions ties) {}

    /** A column compared with a value that is the same for all rows. */
    record Test(int column, Comparison comparison, Expression value) {
        static @Nullable Test of(Expression expression) {
            if (!(expression instanceof Compare compare)) {
                return null;
            }
            if (columnOf(compare.left()) != Read.NONE && !compare.right().usesRow()) {
                return new Test(columnOf(compare.left()), compare.comparison(), compare.right());
            }
            return columnOf(compare.right()) != Read.NONE && !compare.left().usesRow()
                    ? new Test(columnOf(compare.right()), compare.comparison().mirrored(), compare.left())
                    : null;
        }
    }

    /** The input column that an expression is, perhaps under another type of the same form, or {@link Read#NONE}. */
    static int columnOf(Expression expression) {
        if (expression instanceof Expression.Call call && call.function().equals(FunctionIds.RELABEL)) {
            return columnOf(call.operands().get(0));
        }
        return expression instanceof Expression.Input input ? input.index() : Read.NONE;
    }

    Seek.@Nullable Choice choice(int column) {
        return choices.get(column);
    }

    /** The {@code lower} or else the upper bound of the first of these key columns. */
    Seek.@Nullable Bound bound(List<SortKey> key, boolean lower) {
        Limit limit =
                key.isEmpty() ? null : (lower ? lowers : uppers).get(key.get(0).column());
        if (limit == null) {
            return null;
        }
        Seek.Bound amongTies = null;
        if (limit.ties != null && key.size() > 1) {
            boolean runAlike = key.get(0).descending() == key.get(1).descending();
            amongTies = limit.ties.bound(key.subList(1, key.size()), lower == runAlike);
        }
        return new Seek.Bound(limit.value, limit.inclusive, amongTies);
    }

    /** Whether all rows have the same value in a column. */
    boolean isFixed(int column) {
        return isSingle(choices.get(column));
    }

    boolean excludesNull(int column) {
        return choices.containsKey(column) || lowers.containsKey(column) || uppers.containsKey(column);
    }

    /** Adds a condition, given the column of the relation that each of its input columns is. */
    void add(Expression condition, IntUnaryOperator stored) {
        Test test = Test.of(condition);
        if (test != null) {
            add(stored.applyAsInt(test.column), test.comparison, test.value);
        } else if (condition instanceof Expression.And and) {
            and.operands().forEach(operand -> add(operand, stored));
        } else if (condition instanceof Expression.Or or) {
            addList(or.operands(), stored);
            addRowComparison(or.operands(), stored);
        } else if (condition instanceof Expression.Call call
                && call.function().equals(FunctionIds.EQUALS_ANY)
                && !call.operands().get(1).usesRow()) {
            choose(
                    stored.applyAsInt(columnOf(call.operands().get(0))),
                    new Seek.ElementOf(call.operands().get(1)));
        }
    }

    /** Keeps the first choice for a column, unless a later one is a single value. */
    void choose(int column, Seek.Choice choice) {
        if (column != Read.NONE) {
            choices.merge(column, choice, (first, later) -> isSingle(later) && !isSingle(first) ? later : first);
        }
    }

    private void add(int column, Comparison comparison, Expression value) {
        if (comparison == Comparison.EQUAL) {
            choose(column, new Seek.OneOf(List.of(value)));
        } else if (comparison.holds(1) != comparison.holds(-1)) {
            (comparison.holds(1) ? lowers : uppers).putIfAbsent(column, new Limit(value, comparison.holds(0), null));
        }
    }

    /** An IN list, or any other alternatives that each equate the same column with a value. */
    private void addList(List<Expression> alternatives, IntUnaryOperator stored) {
        Map<Integer, List<Expression>> values = new HashMap<>();
        for (Expression alternative : alternatives) {
            equalities(alternative)
                    .forEach((column, value) -> values.computeIfAbsent(column, key -> new ArrayList<>())
                            .add(value));
        }
        values.forEach((column, list) -> {
            if (list.size() == alternatives.size()) {
                choose(stored.applyAsInt(column), new Seek.OneOf(list));
            }
        });
    }

    /** {@code (a, b) > (x, y)} arrives as {@code a > x OR (a = x AND b > y)}, and so says that {@code a >= x}, and more of ties. */
    private void addRowComparison(List<Expression> alternatives, IntUnaryOperator stored) {
        Test first = alternatives.size() == 2 ? Test.of(alternatives.get(0)) : null;
        if (first != null
                && (first.comparison == Comparison.GREATER || first.comparison == Comparison.LESS)
                && first.value.equals(equalities(alternatives.get(1)).get(first.column))) {
            Restrictions ties = new Restrictions();
            ties.add(alternatives.get(1), stored);
            (first.comparison == Comparison.GREATER ? lowers : uppers)
                    .putIfAbsent(stored.applyAsInt(first.column), new Limit(first.value, true, ties));
        }
    }

    private static Map<Integer, Expression> equalities(Expression condition) {
        Map<Integer, Expression> values = new HashMap<>();
        for (Expression conjunct : condition instanceof Expression.And ? condition.operands() : List.of(condition)) {
            Test test = Test.of(conjunct);
            if (test != null && test.comparison == Comparison.EQUAL) {
                values.putIfAbsent(test.column, test.value);
            }
        }
        return values;
    }

    static boolean isSingle(Seek.@Nullable Choice choice) {
        return choice instanceof Seek.OneOf list && list.values().size() == 1;
    }
}
