package io.frazil.sql.binder;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.syntax.Constructor;
import io.frazil.sql.syntax.FunctionCall;
import io.frazil.sql.syntax.Name;
import io.frazil.sql.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Turns named and VARIADIC arguments into positional ones. */
final class Arguments {
    /** The one function whose leading parameters can be left out. */
    private static final String DEFAULTS_TO_ZERO = "make_interval";

    private static final Map<String, List<String>> PARAMETERS = Map.of(
            DEFAULTS_TO_ZERO,
            List.of("years", "months", "weeks", "days", "hours", "mins", "secs"),
            "make_date",
            List.of("year", "month", "day"),
            "make_time",
            List.of("hour", "min", "sec"),
            "make_timestamp",
            List.of("year", "month", "mday", "hour", "min", "sec"),
            "make_timestamptz",
            List.of("year", "month", "mday", "hour", "min", "sec", "timezone"),
            "jsonb_set",
            List.of("jsonb_in", "path", "replacement", "create_if_missing"),
            "jsonb_insert",
            List.of("jsonb_in", "path", "replacement", "insert_after"));

    private Arguments() {}

    static List<Term> positional(FunctionCall call) {
        if (!call.argumentNames().isEmpty()) {
            return byName(call);
        }
        if (!call.variadic()) {
            return call.arguments();
        }
        List<Term> arguments = new ArrayList<>(call.arguments());
        Term last = arguments.remove(arguments.size() - 1);
        if (!(last instanceof Constructor.Array array)) {
            throw Errors.unsupported(last.start(), "VARIADIC with anything but ARRAY[...]");
        }
        arguments.addAll(array.elements());
        return arguments;
    }

    private static List<Term> byName(FunctionCall call) {
        List<String> parameters = PARAMETERS.get(call.name().name());
        if (parameters == null) {
            throw Errors.unsupported(call.argumentNames().get(0).position(), "a named argument of " + call.name());
        }
        SortedMap<Integer, Term> given = new TreeMap<>();
        int leading = call.arguments().size() - call.argumentNames().size();
        call.arguments().subList(0, leading).forEach(argument -> given.put(given.size(), argument));
        for (Name name : call.argumentNames()) {
            int index = parameters.indexOf(name.text());
            if (index < leading) {
                throw mismatch(call, "has no further parameter " + Errors.quote(name.text()));
            }
            if (given.put(index, call.arguments().get(given.size())) != null) {
                throw Errors.at(
                        name.position(),
                        SqlState.SYNTAX_ERROR,
                        "argument name " + Errors.quote(name.text()) + " used more than once");
            }
        }
        for (int index = leading; index < given.lastKey(); index++) {
            if (!given.containsKey(index) && !call.name().name().equals(DEFAULTS_TO_ZERO)) {
                throw mismatch(call, "needs argument " + Errors.quote(parameters.get(index)));
            }
            given.putIfAbsent(index, new Term.Literal(Term.LiteralKind.INTEGER, "0", call.position()));
        }
        return List.copyOf(given.values());
    }

    private static SqlException mismatch(FunctionCall call, String problem) {
        return Errors.at(call.position(), SqlState.UNDEFINED_FUNCTION, "function " + call.name() + " " + problem);
    }
}
