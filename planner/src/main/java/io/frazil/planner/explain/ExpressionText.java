package io.frazil.planner.explain;

import io.frazil.core.form.Quotes;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.value.Datum;
import io.frazil.functions.FunctionIds;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;

/** Writes expressions much as SQL would. */
final class ExpressionText {
    private final ZoneId zone;

    ExpressionText(ZoneId zone) {
        this.zone = zone;
    }

    /** The name in a function's identifier. */
    static String nameOf(String function) {
        return function.substring(0, function.indexOf('('));
    }

    String of(Expression expression, List<String> columns) {
        if (expression instanceof Expression.Input input) {
            return columns.get(input.index());
        }
        if (expression instanceof Expression.Literal literal) {
            return literal(literal.value());
        }
        if (expression instanceof Expression.Parameter parameter) {
            return "$" + (parameter.index() + 1);
        }
        if (expression instanceof Expression.Call call) {
            return call(call, columns);
        }
        if (expression instanceof Expression.Case choice) {
            return choice.branches().stream()
                    .map(when -> "WHEN " + of(when.condition(), columns) + " THEN " + of(when.result(), columns))
                    .collect(Collectors.joining(" ", "CASE ", " ELSE " + of(choice.otherwise(), columns) + " END"));
        }
        if (expression instanceof Expression.Predicate predicate) {
            return predicate(predicate, columns);
        }
        return function(expression instanceof Expression.Now ? "now" : "coalesce", expression, columns);
    }

    private String predicate(Expression.Predicate predicate, List<String> columns) {
        if (predicate instanceof Expression.Compare compare) {
            return infix(compare.comparison().symbol(), predicate, columns);
        }
        if (predicate instanceof Expression.Not not) {
            return "NOT " + operand(not.operand(), predicate, columns);
        }
        if (predicate instanceof Expression.IsNull isNull) {
            return operand(isNull.operand(), predicate, columns) + " IS NULL";
        }
        return infix(predicate instanceof Expression.And ? "AND" : "OR", predicate, columns);
    }

    private String call(Expression.Call call, List<String> columns) {
        String name = nameOf(call.function());
        if (isOperator(call)) {
            return (call.operands().size() == 1 ? name : "") + infix(name, call, columns);
        }
        if (call.function().equals(FunctionIds.RELABEL)) {
            return operand(call.operands().get(0), call, columns);
        }
        boolean cast = name.startsWith("$")
                && call.operands().size() == 1
                && !call.function().equals(FunctionIds.ROW)
                && !call.function().equals(FunctionIds.ARRAY);
        return cast
                ? operand(call.operands().get(0), call, columns) + "::" + call.type()
                : function(name.replace("$", ""), call, columns);
    }

    private String function(String name, Expression call, List<String> columns) {
        return call.operands().stream()
                .map(operand -> of(operand, columns))
                .collect(Collectors.joining(", ", name + "(", ")"));
    }

    private String infix(String symbol, Expression parent, List<String> columns) {
        return parent.operands().stream()
                .map(operand -> operand(operand, parent, columns))
                .collect(Collectors.joining(" " + symbol + " "));
    }

    private String operand(Expression operand, Expression parent, List<String> columns) {
        String text = of(operand, columns);
        return precedence(operand) <= precedence(parent) && precedence(operand) < 4 ? "(" + text + ")" : text;
    }

    private static int precedence(Expression expression) {
        if (expression instanceof Expression.And || expression instanceof Expression.Or) {
            return 1;
        }
        if (expression instanceof Expression.Predicate) {
            return 2;
        }
        return expression instanceof Expression.Call call && isOperator(call) ? 3 : 4;
    }

    private static boolean isOperator(Expression.Call call) {
        char first = call.function().charAt(0);
        return first != '$' && !Character.isLetter(first);
    }

    private String literal(Datum value) {
        if (value.isNull()) {
            return "NULL";
        }
        String text = TextForm.show(value, zone);
        return switch (value.type().kind()) {
            case BOOLEAN -> String.valueOf(value.toCell().getBoolean());
            case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC -> text;
            default -> Quotes.literal(text);
        };
    }
}
