package io.frazil.kafka.format.value;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;
import io.frazil.core.value.JsonbWriter;
import io.frazil.core.value.Timestamps;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.concurrent.TimeUnit;

/** The meanings that Avro, Kafka Connect and Debezium give to numbers, strings and bytes, by their names. */
public final class LogicalType {
    private static final String CONNECT = "org.apache.kafka.connect.data.";
    private static final String DATA = "io.debezium.data.";

    /** How the names of Debezium's dates, times and durations start. */
    public static final String TIME = "io.debezium.time.";

    public static final String DECIMAL = CONNECT + "Decimal";
    public static final String VARIABLE_DECIMAL = DATA + "VariableScaleDecimal";

    /** What Debezium sends for a large value that has not changed. */
    public static final String PLACEHOLDER = "__debezium_unavailable_value";

    private static final int MAX_DECIMAL_BYTES = 1 << 10;
    private static final int UUID_BYTES = 16;
    private static final int DURATION_BYTES = 12;

    /** Debezium's counts, in any unit, for PostgreSQL's infinite timestamps. */
    static final long INFINITY = 9_223_372_036_825_200_000L;

    static final long NEGATIVE_INFINITY = -9_223_372_036_832_400_000L;

    private static final Bytes PLACEHOLDER_BYTES = Bytes.ofUtf8(PLACEHOLDER);

    private enum Unit {
        MILLI,
        MICRO,
        NANO;

        long toMicros(long count) {
            return switch (this) {
                case MILLI -> TimeUnit.MILLISECONDS.toMicros(count);
                case MICRO -> count;
                case NANO -> Math.floorDiv(count, 1000) + (Math.floorMod(count, 1000) >= 500 ? 1 : 0);
            };
        }
    }

    private LogicalType() {}

    /** The meaning of a name; or else {@code plain}, since a name that is unknown or on the wrong type is to be ignored. */
    public static Scalar named(String name, Scalar plain) {
        return switch (plain.type().kind()) {
            case INT4, INT8 -> ofNumber(name, plain);
            case TEXT -> ofString(name, plain);
            default -> plain;
        };
    }

    /** As {@link #named}, for a fixed number of bytes. */
    public static Scalar ofFixed(String name, int size, Scalar plain) {
        if (name.equals("uuid") && size == UUID_BYTES) {
            return plain.meaning(SqlType.UUID, Conversion.NONE);
        }
        if (name.equals("duration") && size == DURATION_BYTES) {
            Interval interval = new Interval();
            return plain.meaning(
                    SqlType.INTERVAL,
                    value -> interval.set(unsigned(value, 0), unsigned(value, 1), unsigned(value, 2) * 1000)
                            .write(value.startBytes()));
        }
        return plain;
    }

    /** Turns the two's complement bytes of an integer, high first, into the numeric that it is at a scale. */
    public static void toDecimal(Cell value, long scale, Decimal scratch) {
        Bytes bytes = value.bytes();
        if (bytes.length() > MAX_DECIMAL_BYTES || scale > Decimal.MAX_SCALE || scale < -Decimal.MAX_SCALE) {
            throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "the decimal has too many digits");
        }
        if (bytes.length() <= Long.BYTES && scale >= 0) {
            long unscaled = !bytes.isEmpty() && bytes.byteAt(0) < 0 ? -1 : 0;
            for (int at = 0; at < bytes.length(); at++) {
                unscaled = (unscaled << Byte.SIZE) | (bytes.byteAt(at) & 0xff);
            }
            scratch.set(unscaled, (int) scale);
        } else {
            BigInteger unscaled = bytes.isEmpty() ? BigInteger.ZERO : new BigInteger(bytes.array(), 0, bytes.length());
            scratch.set(new BigDecimal(unscaled, (int) scale));
        }
        scratch.write(value.startBytes());
    }

    private static Scalar ofNumber(String name, Scalar count) {
        return switch (name) {
            case "date", CONNECT + "Date", TIME + "Date" ->
                count.meaning(SqlType.DATE, value -> Dates.check(value.getLong()));
            case "time-millis", CONNECT + "Time", TIME + "Time" -> time(count, Unit.MILLI);
            case "time-micros", TIME + "MicroTime" -> time(count, Unit.MICRO);
            case TIME + "NanoTime" -> time(count, Unit.NANO);
            case "timestamp-millis", CONNECT + "Timestamp" -> timestamp(count, SqlType.TIMESTAMPTZ, Unit.MILLI);
            case "timestamp-micros" -> timestamp(count, SqlType.TIMESTAMPTZ, Unit.MICRO);
            case "timestamp-nanos" -> timestamp(count, SqlType.TIMESTAMPTZ, Unit.NANO);
            case "local-timestamp-millis", TIME + "Timestamp" -> timestamp(count, SqlType.TIMESTAMP, Unit.MILLI);
            case "local-timestamp-micros", TIME + "MicroTimestamp" -> timestamp(count, SqlType.TIMESTAMP, Unit.MICRO);
            case "local-timestamp-nanos", TIME + "NanoTimestamp" -> timestamp(count, SqlType.TIMESTAMP, Unit.NANO);
            case TIME + "MicroDuration" -> duration(count, Unit.MICRO);
            case TIME + "NanoDuration" -> duration(count, Unit.NANO);
            case "int8", "int16" -> {
                WholeNumbers small = new WholeNumbers(SqlType.INT2);
                yield count.meaning(SqlType.INT2, value -> small.check(value.getLong()));
            }
            default -> count;
        };
    }

    private static Scalar ofString(String name, Scalar text) {
        return switch (name) {
            case "uuid", DATA + "Uuid" -> parsed(text, SqlType.UUID);
            case TIME + "ZonedTimestamp" -> parsed(text, SqlType.TIMESTAMPTZ);
            case TIME + "IsoTimestamp" -> parsed(text, SqlType.TIMESTAMP);
            case TIME + "IsoDate" -> parsed(text, SqlType.DATE);
            case TIME + "IsoTime", TIME + "ZonedTime" -> parsed(text, SqlType.TIME);
            case TIME + "Interval" -> parsed(text, SqlType.INTERVAL);
            case DATA + "Json" -> json(text);
            default -> text;
        };
    }

    private static Scalar time(Scalar count, Unit unit) {
        return count.meaning(SqlType.TIME, value -> {
            long micros = unit.toMicros(value.getLong());
            if (micros < 0 || micros > Timestamps.MICROS_PER_DAY) {
                throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "time out of range");
            }
            value.setLong(micros);
        });
    }

    private static Scalar timestamp(Scalar count, SqlType type, Unit unit) {
        return count.meaning(type, value -> {
            long counted = value.getLong();
            if (counted == INFINITY || counted == NEGATIVE_INFINITY) {
                value.setLong(counted > 0 ? Timestamps.POSITIVE_INFINITY : Timestamps.NEGATIVE_INFINITY);
            } else {
                value.setLong(Timestamps.check(unit.toMicros(counted)));
            }
        });
    }

    private static Scalar duration(Scalar count, Unit unit) {
        Interval interval = new Interval();
        return count.meaning(
                SqlType.INTERVAL,
                value -> interval.set(0, 0, unit.toMicros(value.getLong())).write(value.startBytes()));
    }

    private static Scalar parsed(Scalar text, SqlType type) {
        return text.meaning(type, Conversions.throughText(SqlType.TEXT, TextParser.of(type, EpochUnit.GUESS)));
    }

    /** The placeholder of an unchanged value is not JSON, and becomes a JSON string. */
    private static Scalar json(Scalar text) {
        Conversion parse = Conversions.throughText(SqlType.TEXT, TextParser.of(SqlType.JSONB, EpochUnit.GUESS));
        JsonbWriter writer = new JsonbWriter();
        return text.meaning(SqlType.JSONB, value -> {
            if (value.bytes().contentEquals(PLACEHOLDER_BYTES)) {
                writer.reset().addString(PLACEHOLDER_BYTES).finish(value.startBytes());
            } else {
                parse.apply(value);
            }
        });
    }

    private static long unsigned(Cell integers, int index) {
        return Integer.toUnsignedLong(
                Integer.reverseBytes(Bytes.intAt(integers.bytes().array(), index * Integer.BYTES)));
    }
}
