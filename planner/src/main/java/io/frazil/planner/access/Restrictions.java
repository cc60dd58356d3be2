package io.frazil.planner.access;

import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Expression.Compare;
import io.frazil.core.plan.Seek;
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
    private final Map<Integer, Seek.Bound> lowers = new HashMap<>();
    private final Map<Integer, Seek.Bound> uppers = new HashMap<>();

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

    Seek.@Nullable Bound lower(int column) {
        return lowers.get(column);
    }

    Seek.@Nullable Bound upper(int column) {
        return uppers.get(column);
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
            (comparison.holds(1) ? lowers : uppers).putIfAbsent(column, new Seek.Bound(value, comparison.holds(0)));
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

    /** {@code (a, b) > (x, y)} arrives as {@code a > x OR (a = x AND b > y)}, and so says that {@code a >= x}. */
    private void addRowComparison(List<Expression> alternatives, IntUnaryOperator stored) {
        Test first = alternatives.size() == 2 ? Test.of(alternatives.get(0)) : null;
        if (first != null && first.value.equals(equalities(alternatives.get(1)).get(first.column))) {
            if (first.comparison == Comparison.GREATER) {
                add(stored.applyAsInt(first.column), Comparison.GREATER_OR_EQUAL, first.value);
            } else if (first.comparison == Comparison.LESS) {
                add(stored.applyAsInt(first.column), Comparison.LESS_OR_EQUAL, first.value);
            }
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
