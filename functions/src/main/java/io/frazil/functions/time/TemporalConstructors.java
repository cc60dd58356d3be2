package io.frazil.functions.time;

import static io.frazil.core.value.Timestamps.MICROS_PER_HOUR;
import static io.frazil.core.value.Timestamps.MICROS_PER_MINUTE;
import static io.frazil.core.value.Timestamps.MICROS_PER_SECOND;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Datum;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.ZoneConverter;
import io.frazil.core.value.Zones;
import io.frazil.functions.CallSite;
import io.frazil.functions.LastParsed;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;

/** Temporal values from their parts, or from the clock. */
public final class TemporalConstructors {
    private final ZoneConverter zone;
    private final LastParsed<ZoneConverter> namedZones = new LastParsed<>(name -> new ZoneConverter(zoneOf(name)));

    public TemporalConstructors(CallSite site) {
        zone = new ZoneConverter(site.zone());
    }

    @Scalar(
            value = "make_date(int4, int4, int4) -> date",
            doc = "The date of a year, negative for BC, a month and a day.")
    public static long date(long year, long month, long day) {
        long astronomical = year < 0 ? year + 1 : year;
        if (year == 0 || !Dates.isValid(astronomical, month, day)) {
            throw overflow("date field value", String.format(Locale.ROOT, "%d-%02d-%02d", astronomical, month, day));
        }
        long date = Dates.of(astronomical, (int) month, (int) day);
        if (!Dates.isInRange(date)) {
            throw overflow("date", String.format(Locale.ROOT, "%d-%02d-%02d", astronomical, month, day));
        }
        return date;
    }

    @Scalar(value = "make_time(int4, int4, float8) -> time", doc = "The time of an hour, a minute and seconds.")
    public static long time(long hour, long minute, double seconds) {
        double micros = Math.rint(seconds * 1e6);
        long time = hour * MICROS_PER_HOUR + minute * MICROS_PER_MINUTE + (long) micros;
        boolean valid = hour >= 0 && hour <= 24 && minute >= 0 && minute < 60 && micros >= 0 && micros <= 60e6;
        if (!valid || time > Timestamps.MICROS_PER_DAY) {
            String text = show(seconds);
            throw overflow(
                    "time field value",
                    String.format(Locale.ROOT, "%d:%02d:%s", hour, minute, text.length() < 2 ? "0" + text : text));
        }
        return time;
    }

    @Scalar(
            value = "make_timestamp(int4, int4, int4, int4, int4, float8) -> timestamp",
            doc = "The timestamp of a year, month, day, hour, minute and seconds.")
    public static long timestamp(long year, long month, long day, long hour, long minute, double seconds) {
        return Timestamps.of(date(year, month, day), time(hour, minute, seconds));
    }

    @Scalar(
            value = "make_timestamptz(int4, int4, int4, int4, int4, float8) -> timestamptz",
            volatility = Volatility.ZONE_DEPENDENT,
            doc = "As make_timestamp, in the given time zone or the connection's.")
    public long instant(long year, long month, long day, long hour, long minute, double seconds) {
        return Timestamps.check(zone.toInstant(timestamp(year, month, day, hour, minute, seconds)));
    }

    @Scalar("make_timestamptz(int4, int4, int4, int4, int4, float8, text) -> timestamptz")
    public long instantInZone(long year, long month, long day, long hour, long minute, double seconds, Bytes zoneName) {
        long local = timestamp(year, month, day, hour, minute, seconds);
        return Timestamps.check(namedZones.get(zoneName).toInstant(local));
    }

    @Scalar(
            value = {
                "make_interval() -> interval",
                "make_interval(int4) -> interval",
                "make_interval(int4, int4) -> interval",
                "make_interval(int4, int4, int4) -> interval",
                "make_interval(int4, int4, int4, int4) -> interval",
                "make_interval(int4, int4, int4, int4, int4) -> interval",
                "make_interval(int4, int4, int4, int4, int4, int4) -> interval",
                "make_interval(int4, int4, int4, int4, int4, int4, float8) -> interval"
            },
            doc = "The interval of years, months, weeks, days, hours, mins and secs, each 0 unless given.")
    public static void interval(Cell[] parts, Interval out) {
        long whole = part(parts, 4) * MICROS_PER_HOUR + part(parts, 5) * MICROS_PER_MINUTE;
        double ofSeconds = Math.rint(Double.longBitsToDouble(part(parts, 6)) * 1e6);
        if (!(Math.abs(ofSeconds) < 0x1p63 && Math.abs((double) whole + ofSeconds) < 0x1p63)) {
            throw Interval.outOfRange();
        }
        out.set(part(parts, 0) * 12 + part(parts, 1), part(parts, 2) * 7 + part(parts, 3), whole + (long) ofSeconds);
    }

    @Scalar(value = "to_timestamp(float8) -> timestamptz", doc = "The instant so many seconds after 1970-01-01 UTC.")
    public static long fromEpochSeconds(double seconds) {
        if (Double.isNaN(seconds)) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "timestamp cannot be NaN");
        }
        if (Double.isInfinite(seconds)) {
            return seconds < 0 ? Timestamps.NEGATIVE_INFINITY : Timestamps.POSITIVE_INFINITY;
        }
        // The last digit depends on the epoch from which the double counts.
        long epochSeconds = Timestamps.POSTGRES_EPOCH / MICROS_PER_SECOND;
        long instant = (long) Math.rint((seconds - (double) epochSeconds) * 1e6) + Timestamps.POSTGRES_EPOCH;
        if (!Timestamps.isInRange(instant)) {
            throw overflow("timestamp", "\"" + show(seconds) + "\"");
        }
        return instant;
    }

    @Scalar(
            value = "clock_timestamp() -> timestamptz",
            total = true,
            volatility = Volatility.VOLATILE,
            doc = "The time by the machine's clock, which moves during a statement.")
    public static long clock() {
        return Timestamps.ofInstant(Instant.now());
    }

    /** Here a signed offset counts east, as it does in a timestamp's text. */
    private static ZoneId zoneOf(String name) {
        if (name.startsWith("+") || name.startsWith("-")) {
            long midnight = TextForm.parse(SqlType.TIMESTAMPTZ, "1970-01-01 00:00" + name, ZoneOffset.UTC)
                    .toCell()
                    .getLong();
            return ZoneOffset.ofTotalSeconds((int) (-midnight / MICROS_PER_SECOND));
        }
        if (!name.isEmpty() && Character.isDigit(name.charAt(0))) {
            throw new SqlException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            "invalid input syntax for type numeric time zone: \"" + name + "\"")
                    .withHint("An offset must begin with + or -.");
        }
        return Zones.forConversion(name);
    }

    private static long part(Cell[] parts, int index) {
        return index < parts.length ? parts[index].getLong() : 0;
    }

    private static String show(double number) {
        return TextForm.show(Datum.of(SqlType.FLOAT4, new Cell().setDouble((float) number)), ZoneOffset.UTC);
    }

    private static SqlException overflow(String what, String value) {
        return new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, what + " out of range: " + value);
    }
}
