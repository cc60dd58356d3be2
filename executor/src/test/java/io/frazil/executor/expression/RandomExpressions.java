package io.frazil.executor.expression;

import static io.frazil.core.type.SqlType.BOOLEAN;
import static io.frazil.core.type.SqlType.FLOAT8;
import static io.frazil.core.type.SqlType.INT4;
import static io.frazil.core.type.SqlType.NUMERIC;
import static io.frazil.core.type.SqlType.TEXT;

import io.frazil.core.form.TextForm;
import io.frazil.core.form.ValueComparator;
import io.frazil.core.plan.Comparison;
import io.frazil.core.plan.Expression;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Datum;
import io.frazil.executor.harness.Plans;
import io.frazil.functions.CastContext;
import io.frazil.functions.CastStep;
import io.frazil.functions.FunctionRegistry;
import io.frazil.functions.Resolution;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Makes expressions over a row of {@link #TYPES}, and evaluates them in the plainest way. */
final class RandomExpressions {
    static final List<SqlType> TYPES = List.of(INT4, NUMERIC, FLOAT8, TEXT, BOOLEAN);

    private static final FunctionRegistry FUNCTIONS = Plans.OPERATORS.registry();
    private static final List<List<String>> VALUES = List.of(
            List.of("0", "1", "-2", "2147483647"),
            List.of("0", "1.0", "1.00", "-2.5", "1e30", "NaN"),
            List.of("0", "-0", "1.5", "NaN", "1e308"),
            List.of("", "1", "7", "é"),
            List.of("t", "f"));

    private final Random random;
    private final List<Expression> made = new ArrayList<>();

    RandomExpressions(Random random) {
        this.random = random;
    }

    Datum value(SqlType type) {
        return random.nextInt(6) == 0
                ? Datum.ofNull(type)
                : TextForm.parse(type, pick(VALUES.get(TYPES.indexOf(type))), ZoneOffset.UTC);
    }

    Expression next(SqlType type, int depth) {
        List<Expression> earlier =
                made.stream().filter(other -> other.type().equals(type)).toList();
        if (!earlier.isEmpty() && random.nextInt(10) == 0) {
            return pick(earlier);
        }
        if (depth <= 0) {
            return random.nextInt(3) == 0
                    ? new Expression.Literal(value(type))
                    : new Expression.Input(TYPES.indexOf(type), type);
        }
        Expression expression = switch (random.nextInt(8)) {
            case 0 ->
                new Expression.Case(
                        Stream.generate(() -> new Expression.When(next(BOOLEAN, depth - 2), next(type, depth - 2)))
                                .limit(1 + random.nextInt(3))
                                .toList(),
                        next(type, depth - 1),
                        type);
            case 1 -> new Expression.Coalesce(several(type, depth), type);
            case 2 -> cast(next(type.equals(BOOLEAN) ? INT4 : pick(TYPES.subList(0, 4)), depth - 1), type);
            case 3 -> call(FUNCTIONS.resolveFunction("greatest", List.of(type)), several(type, depth));
            default -> type.equals(BOOLEAN) ? predicate(depth) : operator(type, depth);
        };
        made.add(expression);
        return expression;
    }

    static Datum evaluate(Expression expression, List<Datum> row) {
        if (expression instanceof Expression.Input column) {
            return row.get(column.index());
        }
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        if (expression instanceof Expression.Case choice) {
            for (Expression.When branch : choice.branches()) {
                if (evaluate(branch.condition(), row).equals(Datum.ofBoolean(true))) {
                    return evaluate(branch.result(), row);
                }
            }
            return evaluate(choice.otherwise(), row);
        }
        boolean junction = expression instanceof Expression.And || expression instanceof Expression.Or;
        Datum decisive = Datum.ofBoolean(expression instanceof Expression.Or);
        List<Datum> values = new ArrayList<>();
        for (Expression operand : expression.operands()) {
            Datum value = evaluate(operand, row);
            if (junction ? value.equals(decisive) : expression instanceof Expression.Coalesce && !value.isNull()) {
                return value;
            }
            values.add(value);
        }
        return apply(expression, values);
    }

    private static Datum apply(Expression expression, List<Datum> values) {
        if (expression instanceof Expression.Call call) {
            return FUNCTIONS.call(call.function(), values, call.type(), ZoneOffset.UTC);
        }
        if (expression instanceof Expression.IsNull) {
            return Datum.ofBoolean(values.get(0).isNull());
        }
        boolean nullSafe =
                expression instanceof Expression.Compare compare && compare.comparison() == Comparison.NOT_DISTINCT;
        if (!nullSafe && values.stream().anyMatch(Datum::isNull)) {
            return Datum.ofNull(expression.type());
        }
        if (expression instanceof Expression.Compare compare) {
            int order = ValueComparator.of(values.get(0).type())
                    .compare(values.get(0).toCell(), values.get(1).toCell());
            return Datum.ofBoolean(compare.comparison().holds(order));
        }
        return Datum.ofBoolean(
                expression instanceof Expression.Not
                        ? !values.get(0).toCell().getBoolean()
                        : expression instanceof Expression.And);
    }

    private Expression predicate(int depth) {
        SqlType type = pick(TYPES);
        return switch (random.nextInt(7)) {
            case 0 -> new Expression.And(several(BOOLEAN, depth));
            case 1 -> new Expression.Or(several(BOOLEAN, depth));
            case 2 -> new Expression.Not(next(BOOLEAN, depth - 1));
            case 3 -> new Expression.IsNull(next(type, depth - 1));
            case 4 -> list(next(type, depth - 1), random.nextBoolean());
            default ->
                new Expression.Compare(
                        pick(List.of(Comparison.values())), next(type, depth - 1), next(type, depth - 1));
        };
    }

    private Expression list(Expression subject, boolean negated) {
        Comparison comparison = negated ? Comparison.NOT_EQUAL : Comparison.EQUAL;
        List<Expression> terms = Stream.<Expression>generate(() ->
                        new Expression.Compare(comparison, subject, new Expression.Literal(value(subject.type()))))
                .limit(6)
                .toList();
        return negated ? new Expression.And(terms) : new Expression.Or(terms);
    }

    private Expression operator(SqlType type, int depth) {
        String symbol = type.equals(TEXT) ? "||" : pick(List.of("+", "-", "*", "/"));
        return call(
                FUNCTIONS.resolveOperator(symbol, List.of(type, type)),
                List.of(next(type, depth - 1), next(type, depth - 1)));
    }

    /** Usually a few operands, and sometimes more than are written out. */
    private List<Expression> several(SqlType type, int depth) {
        boolean wide = random.nextInt(12) == 0;
        return Stream.generate(() -> next(type, wide ? 0 : depth - 1))
                .limit(wide ? 40 : 1 + random.nextInt(3))
                .toList();
    }

    private static Expression call(Resolution resolution, List<Expression> operands) {
        return new Expression.Call(resolution.function().id(), operands, resolution.resultType());
    }

    private static Expression cast(Expression value, SqlType type) {
        Expression result = value;
        for (CastStep step : FUNCTIONS.requireCast(value.type(), type, CastContext.EXPLICIT)) {
            result = new Expression.Call(step.function(), List.of(result), step.type());
        }
        return result;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
