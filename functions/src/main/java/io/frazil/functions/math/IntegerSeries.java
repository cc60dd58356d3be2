package io.frazil.functions.math;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;

/** {@code generate_series} of integers. */
public final class IntegerSeries implements SetIterator {
    private long current;
    private long last;
    private long step;
    private boolean overflowed;

    private IntegerSeries() {}

    @SetReturning(
            value = {
                "generate_series(int4, int4) -> int4",
                "generate_series(int4, int4, int4) -> int4",
                "generate_series(int8, int8) -> int8",
                "generate_series(int8, int8, int8) -> int8"
            },
            doc = "The numbers from the first to the second, in steps of the third or of 1.")
    public static SetIterator series() {
        return new IntegerSeries();
    }

    public static SqlException zeroStep() {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, "step size cannot equal zero");
    }

    @Override
    public void start(Cell[] arguments) {
        current = arguments[0].getLong();
        last = arguments[1].getLong();
        step = arguments.length > 2 ? arguments[2].getLong() : 1;
        overflowed = false;
        if (step == 0) {
            throw zeroStep();
        }
    }

    @Override
    public boolean next(Cell out) {
        if (overflowed || (step > 0 ? current > last : current < last)) {
            return false;
        }
        out.setLong(current);
        long following = current + step;
        overflowed = (following < current) != (step < 0);
        current = following;
        return true;
    }
}
