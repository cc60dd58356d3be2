package io.frazil.functions.time;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Interval;
import io.frazil.functions.CallSite;
import io.frazil.functions.SetIterator;
import io.frazil.functions.SetReturning;
import io.frazil.functions.Volatility;
import io.frazil.functions.math.IntegerSeries;

/** {@code generate_series} of timestamps. Each is the one before plus the step, so the 31st drifts to the 28th. */
public final class TimestampSeries implements SetIterator {
    private interface Addition {
        long add(long timestamp, Interval step);
    }

    private final Addition addition;
    private final Interval step = new Interval();
    private long current;
    private long last;

    private TimestampSeries(Addition addition) {
        this.addition = addition;
    }

    @SetReturning(
            value = "generate_series(timestamp, timestamp, interval) -> timestamp",
            doc = "The timestamps from the first to the second, in steps of the interval.")
    public static SetIterator local() {
        return new TimestampSeries(TimestampArithmetic::add);
    }

    @SetReturning(
            value = "generate_series(timestamptz, timestamptz, interval) -> timestamptz",
            volatility = Volatility.ZONE_DEPENDENT)
    public static SetIterator inZone(CallSite site) {
        return new TimestampSeries(new TimestampArithmetic(site)::addInZone);
    }

    @Override
    public void start(Cell[] arguments) {
        current = arguments[0].getLong();
        last = arguments[1].getLong();
        if (step.read(arguments[2].bytes()).signum() == 0) {
            throw IntegerSeries.zeroStep();
        }
    }

    @Override
    public boolean next(Cell out) {
        if (step.signum() > 0 ? current > last : current < last) {
            return false;
        }
        out.setLong(current);
        current = addition.add(current, step);
        if (current == out.getLong()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "the series never ends: its step does not move it");
        }
        return true;
    }
}
