package io.frazil.functions.math;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;

/** {@code generate_series} of numeric. */
public final class NumericSeries implements SetIterator {
    private final Decimal current = new Decimal();
    private final Decimal last = new Decimal();
    private final Decimal step = new Decimal();

    private NumericSeries() {}

    @SetReturning({
        "generate_series(numeric, numeric) -> numeric",
        "generate_series(numeric, numeric, numeric) -> numeric"
    })
    public static SetIterator series() {
        return new NumericSeries();
    }

    @Override
    public void start(Cell[] arguments) {
        readFinite(arguments[0], "start value", current);
        readFinite(arguments[1], "stop value", last);
        step.set(1);
        if (arguments.length > 2) {
            readFinite(arguments[2], "step size", step);
        }
        if (step.signum() == 0) {
            throw IntegerSeries.zeroStep();
        }
    }

    @Override
    public boolean next(Cell out) {
        if (Integer.signum(current.compare(last)) == step.signum()) {
            return false;
        }
        current.write(out.startBytes());
        current.add(step);
        return true;
    }

    private static void readFinite(Cell argument, String role, Decimal target) {
        if (!target.read(argument.bytes()).isFinite()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, role + " cannot be " + (target.isNaN() ? "NaN" : "infinity"));
        }
    }
}
