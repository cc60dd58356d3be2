package io.frazil.functions;

import static java.util.stream.Collectors.joining;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.plan.Comparison;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns a call into a {@link Resolution}, or into the error that PostgreSQL gives for it. */
final class Resolver {
    private static final String ADD_CASTS = " You might need to add explicit type casts.";

    private final Map<String, SqlFunction> functions;
    private final Map<String, List<SqlFunction>> overloads;
    private final Casts casts;
    private final CommonTypes commonTypes;

    Resolver(
            Map<String, SqlFunction> functionsById,
            Map<String, List<SqlFunction>> overloadsByName,
            Casts casts,
            CommonTypes commonTypes) {
        functions = functionsById;
        overloads = overloadsByName;
        this.casts = casts;
        this.commonTypes = commonTypes;
    }

    Resolution function(String name, List<SqlType> arguments) {
        if (name.equals("greatest") || name.equals("least")) {
            // These are syntax in PostgreSQL, so types that do not match are reported as they are for COALESCE.
            commonTypes.select(name.toUpperCase(Locale.ROOT), arguments);
        }
        List<SqlFunction> best = new OverloadChoice(casts, arguments).among(named(name), false);
        if (best.size() == 1) {
            return bind(best.get(0), arguments);
        }
        String call =
                "function " + name + arguments.stream().map(Resolver::show).collect(joining(", ", "(", ")"));
        throw best.isEmpty()
                ? new SqlException(SqlState.UNDEFINED_FUNCTION, call + " does not exist")
                        .withHint("No function matches the given name and argument types." + ADD_CASTS)
                : new SqlException(SqlState.AMBIGUOUS_FUNCTION, call + " is not unique")
                        .withHint("Could not choose a best candidate function." + ADD_CASTS);
    }

    Resolution operator(String symbol, List<SqlType> operands) {
        List<SqlFunction> best = new OverloadChoice(casts, operands).among(named(symbol), true);
        if (best.isEmpty()) {
            throw noOperator(symbol, operands);
        }
        if (best.size() > 1) {
            throw new SqlException(SqlState.AMBIGUOUS_FUNCTION, "operator is not unique: " + show(symbol, operands))
                    .withHint("Could not choose a best candidate operator." + ADD_CASTS);
        }
        return bind(best.get(0), operands);
    }

    List<SqlType> comparison(String symbol, SqlType left, SqlType right) {
        return commonTypes.forComparison(left, right).orElseThrow(() -> noOperator(symbol, List.of(left, right)));
    }

    Resolution quantified(String symbol, boolean all, SqlType left, SqlType right) {
        SqlType array = right.asArray();
        if (array.kind() != TypeKind.ARRAY && array.kind() != TypeKind.UNKNOWN) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires array on right side");
        }
        SqlType element = array.kind() == TypeKind.ARRAY ? array.element() : array;
        boolean compares = Arrays.stream(Comparison.values())
                .anyMatch(comparison -> comparison.symbol().equals(symbol));
        List<SqlType> sides = compares
                ? comparison(symbol, left, element)
                : operator(symbol, List.of(left, element)).argumentTypes();
        String name = symbol + (all ? " ALL" : " ANY");
        SqlFunction function = functions.get("$" + name + "(any,anyarray)");
        if (function == null) {
            throw SqlException.unsupported(name + " (array)");
        }
        return new Resolution(function, List.of(sides.get(0), SqlType.arrayOf(sides.get(1))), SqlType.BOOLEAN);
    }

    private List<SqlFunction> named(String name) {
        return overloads.getOrDefault(name, List.of());
    }

    private Resolution bind(SqlFunction function, List<SqlType> arguments) {
        return TypeBinding.of(function.signature(), arguments, casts)
                .orElseThrow()
                .resolve(function, arguments);
    }

    private static SqlException noOperator(String symbol, List<SqlType> operands) {
        return new SqlException(SqlState.UNDEFINED_FUNCTION, "operator does not exist: " + show(symbol, operands))
                .withHint(
                        operands.size() == 1
                                ? "No operator matches the given name and argument type."
                                        + " You might need to add an explicit type cast."
                                : "No operator matches the given name and argument types." + ADD_CASTS);
    }

    private static String show(String symbol, List<SqlType> operands) {
        String right = symbol + " " + show(operands.get(operands.size() - 1));
        return operands.size() == 1 ? right : show(operands.get(0)) + " " + right;
    }

    private static String show(SqlType type) {
        return type.kind() == TypeKind.STRUCT
                ? type.kind().displayName()
                : type.withoutModifiers().toString();
    }
}
