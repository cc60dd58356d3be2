package io.frazil.kafka.format.value;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.core.value.Decimal;
import java.util.Arrays;

/** What a number means where a time is expected. The choices are RisingWave's, plus seconds and nanoseconds. */
public enum EpochUnit {
    GUESS("guess_number_unit", 0, 0),
    SECOND("second", 1_000_000, 0),
    MILLI("milli", 1000, 0),
    MICRO("micro", 1, 0),
    NANO("nano", 1, 3),
    /** Times are strings, and a number is an error. */
    UTC_STRING("utc_string", 0, 0),
    UTC_WITHOUT_SUFFIX("utc_without_suffix", 0, 0);

    public static final String OPTION = "timestamptz.handling.mode";

    /** The start of 9999-12-31, which many databases write for "no end". */
    private static final long LAST_DAY_SECONDS = 253_402_214_400L;

    private static final long DAY_SECONDS = 86_400;
    private static final long ZONE_STEP_SECONDS = 900;

    private final String choice;
    private final long unscaledMicros;
    private final int scale;

    EpochUnit(String choice, long unscaledMicros, int scale) {
        this.choice = choice;
        this.unscaledMicros = unscaledMicros;
        this.scale = scale;
    }

    public static EpochUnit of(Options options) {
        String chosen = options.choice(
                        OPTION, Arrays.stream(values()).map(unit -> unit.choice).toList())
                .orElse(GUESS.choice);
        return Arrays.stream(values())
                .filter(unit -> unit.choice.equals(chosen))
                .findFirst()
                .orElseThrow();
    }

    /** Sets {@code out} to the microseconds in one of the units that {@code count} counts, and returns it. */
    Decimal microsPerUnit(Decimal count, Decimal out) {
        EpochUnit unit = this == GUESS ? guess(count) : this;
        if (unit.unscaledMicros == 0) {
            throw new SqlException(
                    SqlState.INVALID_DATETIME_FORMAT, OPTION + " is '" + choice + "', so a string is expected");
        }
        return out.set(unit.unscaledMicros, unit.scale);
    }

    /** The one unit that puts a count between March 1973 and November 2286, or at the end of 9999. */
    private static EpochUnit guess(Decimal count) {
        if (count.signum() == 0) {
            return SECOND;
        }
        return switch (count.signum() * count.integerDigits()) {
            case 9, 10 -> SECOND;
            case 12, 13 -> isLastDay(count, 1) ? SECOND : MILLI;
            case 15, 16 -> isLastDay(count, 1000) ? MILLI : MICRO;
            case 18 -> isLastDay(count, 1_000_000) ? MICRO : NANO;
            case 19 -> NANO;
            default ->
                throw new SqlException(
                        SqlState.INVALID_DATETIME_FORMAT,
                        "the unit of this time is unclear; declare it among the options of ENCODE, as (" + OPTION
                                + " = 'second', 'milli', 'micro' or 'nano')");
        };
    }

    /** Whether a count is the first or last second of 9999-12-31 in some zone. In the next unit it would be in 1978. */
    private static boolean isLastDay(Decimal count, long perSecond) {
        long seconds = count.toLong() / perSecond - LAST_DAY_SECONDS;
        return seconds > -DAY_SECONDS
                && seconds < 2 * DAY_SECONDS
                && Math.floorMod(seconds + 1, ZONE_STEP_SECONDS) <= 1;
    }
}
