package io.frazil.functions;

import static java.time.ZoneOffset.UTC;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.functions.library.Library;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Evaluates a little of SQL with the registry alone: quoted literals, integers, NULL, casts, calls, and one operator
 * between two of those. A set-returning function gives its rows as an array.
 */
public final class Calls {
    private static final FunctionRegistry REGISTRY = Library.registry();

    private final String text;
    private int at;
    private Matcher token;

    private Calls(String text) {
        this.text = text;
    }

    /** The result as {@code type: text}, or the error as {@code SQLSTATE: message}. */
    public static String outcome(String expression) {
        try {
            Datum result = new Calls(expression).expression();
            return result.type().withoutModifiers() + ": " + TextForm.show(result, UTC);
        } catch (SqlException e) {
            return e.state().code() + ": " + e.getMessage();
        }
    }

    private Datum expression() {
        Datum left = operand();
        if (!skip(" (\\S+) ")) {
            return left;
        }
        String symbol = token.group(1);
        if (skip("(ANY|ALL)\\(")) {
            boolean all = token.group(1).equals("ALL");
            Datum array = operand();
            return apply(REGISTRY.resolveQuantified(symbol, all, left.type(), array.type()), List.of(left, array));
        }
        List<Datum> operands = List.of(left, operand());
        return apply(REGISTRY.resolveOperator(symbol, typesOf(operands)), operands);
    }

    private Datum operand() {
        Datum value = primary();
        while (skip("::(\\w+)(?:\\((\\d+)(?:,(-?\\d+))?\\))?(\\[])?")) {
            value = REGISTRY.cast(value, type(), CastContext.EXPLICIT, UTC);
        }
        return value;
    }

    private Datum primary() {
        if (skip("'((?:[^']++|'')*+)'")) {
            return Datum.fromRowForm(
                    SqlType.UNKNOWN,
                    Datum.ofText(token.group(1).replace("''", "'")).rowForm());
        }
        if (skip("-?\\d+")) {
            return Datum.ofWord(SqlType.INT4, Integer.parseInt(token.group()));
        }
        if (skip("NULL")) {
            return Datum.ofNull(SqlType.UNKNOWN);
        }
        if (!skip("\"?(\\w+)\"?\\(")) {
            throw new IllegalArgumentException("cannot read " + text.substring(at));
        }
        String name = token.group(1);
        List<Datum> arguments = new ArrayList<>();
        while (!skip("\\)")) {
            arguments.add(expression());
            skip(", ");
        }
        return apply(REGISTRY.resolveFunction(name, typesOf(arguments)), arguments);
    }

    private SqlType type() {
        TypeKind kind = Arrays.stream(TypeKind.values())
                .filter(each -> each.catalogName().equals(token.group(1)))
                .findFirst()
                .orElseThrow();
        SqlType type = new SqlType(kind, number(2, SqlType.UNSPECIFIED), number(3, 0), List.of());
        return token.group(4) == null ? type : SqlType.arrayOf(type);
    }

    private int number(int group, int fallback) {
        return token.group(group) == null ? fallback : Integer.parseInt(token.group(group));
    }

    private static Datum apply(Resolution resolution, List<Datum> given) {
        List<Datum> arguments = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            arguments.add(REGISTRY.cast(given.get(i), resolution.argumentTypes().get(i), CastContext.IMPLICIT, UTC));
        }
        SqlType type = resolution.resultType();
        if (resolution.kind() == FunctionKind.SCALAR) {
            return REGISTRY.call(resolution.id(), arguments, type, UTC);
        }
        SetIterator rows =
                REGISTRY.newSetIterator(resolution.id(), resolution.argumentTypes(), type, UTC, QueryFacts.NONE);
        rows.start(arguments.stream().map(Datum::toCell).toArray(Cell[]::new));
        Bytes array = new Bytes();
        for (Cell row = new Cell(); rows.next(row); ) {
            array.append(Datum.of(type, row).rowForm());
        }
        return Datum.ofBytes(SqlType.arrayOf(type), array);
    }

    private static List<SqlType> typesOf(List<Datum> values) {
        return values.stream().map(Datum::type).toList();
    }

    private boolean skip(String regex) {
        Matcher matcher = Pattern.compile(regex).matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return false;
        }
        token = matcher;
        at = matcher.end();
        return true;
    }
}
