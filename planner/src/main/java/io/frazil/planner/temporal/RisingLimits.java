package io.frazil.planner.temporal;

import io.frazil.core.form.TextForm;
import io.frazil.core.value.Datum;
import io.frazil.functions.SqlFunction;
import io.frazil.planner.analysis.Constants;
import io.frazil.planner.analysis.Effects;
import io.frazil.sql.algebra.Meaning;
import io.frazil.sql.algebra.Scalars;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/** Recognizes the expressions of {@code now()} and constants that rise with the time. */
final class RisingLimits {
    /** Functions that rise with their first argument. */
    private static final Set<String> BY_FIRST =
            Set.of("+", "-", "floor", "ceil", "ceiling", "round", "trunc", "date", "to_timestamp");
    /** Functions that rise with their second argument. */
    private static final Set<String> BY_SECOND = Set.of("+", "date_trunc", "date_bin", "timezone");

    private final Effects effects;

    RisingLimits(Effects effects) {
        this.effects = effects;
    }

    boolean rises(RexNode expression) {
        if (Meaning.of(expression) instanceof Meaning.Now) {
            return true;
        }
        List<RexNode> operands = Scalars.operands(expression);
        List<RexNode> varying =
                operands.stream().filter(each -> Scalars.valueOf(each) == null).toList();
        if (varying.size() != 1 || !rises(varying.get(0))) {
            return false;
        }
        RexNode argument = varying.get(0);
        int position = operands.indexOf(argument);
        String name = nameOf(expression);
        if (name.startsWith("$")) {
            return (Effects.isTime(expression) && Effects.isTime(argument))
                    || (isNumber(expression) && isNumber(argument));
        }
        if (name.equals("*") || (name.equals("/") && position == 0)) {
            return isPositive(operands.get(1 - position));
        }
        if (position == 0) {
            return BY_FIRST.contains(name) && (operands.size() > 1 || !name.equals("-"));
        }
        return position == 1 && (BY_SECOND.contains(name) || isEpoch(expression) || extracts(expression, "year"));
    }

    /** Whether {@code call} gives the seconds of its second operand. */
    boolean isEpoch(RexNode call) {
        return extracts(call, "epoch");
    }

    /** The name of the function that {@code expression} calls; empty if it is not a call. */
    String nameOf(RexNode expression) {
        SqlFunction function = effects.functionOf(expression);
        return function == null ? "" : function.name();
    }

    static boolean isNumber(RexNode expression) {
        return switch (Scalars.typeOf(expression).kind()) {
            case INT2, INT4, INT8, FLOAT4, FLOAT8, NUMERIC -> true;
            default -> false;
        };
    }

    private boolean extracts(RexNode call, String field) {
        String name = nameOf(call);
        Datum unit = name.equals("extract") || name.equals("date_part")
                ? Scalars.valueOf(Scalars.operands(call).get(0))
                : null;
        return unit != null && TextForm.show(unit, ZoneOffset.UTC).equalsIgnoreCase(field);
    }

    private static boolean isPositive(RexNode constant) {
        Datum value = Scalars.valueOf(constant);
        return value != null
                && isNumber(constant)
                && Constants.compare(value, TextForm.parse(value.type().withoutModifiers(), "0", ZoneOffset.UTC)) > 0;
    }
}
