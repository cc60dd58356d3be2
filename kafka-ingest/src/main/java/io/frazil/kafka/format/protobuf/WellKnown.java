package io.frazil.kafka.format.protobuf;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Timestamps;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.LogicalType;
import io.frazil.kafka.format.value.Scalar;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that any schema may import without a reference, and the SQL values of those that have one. */
final class WellKnown {
    static final List<String> FILES = List.of("""
            syntax = "proto3";
            package google.protobuf;
            message Timestamp { int64 seconds = 1; int32 nanos = 2; }
            message Duration { int64 seconds = 1; int32 nanos = 2; }
            message DoubleValue { double value = 1; }
            message FloatValue { float value = 1; }
            message Int64Value { int64 value = 1; }
            message UInt64Value { uint64 value = 1; }
            message Int32Value { int32 value = 1; }
            message UInt32Value { uint32 value = 1; }
            message BoolValue { bool value = 1; }
            message StringValue { string value = 1; }
            message BytesValue { bytes value = 1; }
            message Any { string type_url = 1; bytes value = 2; }
            message Empty {}
            message FieldMask { repeated string paths = 1; }
            message Struct { map<string, Value> fields = 1; }
            message ListValue { repeated Value values = 1; }
            enum NullValue { NULL_VALUE = 0; }
            message Value {
              oneof kind {
                NullValue null_value = 1; double number_value = 2; string string_value = 3; bool bool_value = 4;
                Struct struct_value = 5; ListValue list_value = 6;
              }
            }
            """, """
            syntax = "proto3";
            package google.type;
            message Date { int32 year = 1; int32 month = 2; int32 day = 3; }
            message TimeOfDay { int32 hours = 1; int32 minutes = 2; int32 seconds = 3; int32 nanos = 4; }
            message Decimal { string value = 1; }
            message Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }
            message LatLng { double latitude = 1; double longitude = 2; }
            message Interval { google.protobuf.Timestamp start_time = 1; google.protobuf.Timestamp end_time = 2; }
            """, """
            syntax = "proto3";
            package confluent.type;
            message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }
            """);

    private static final Pattern WRAPPER =
            Pattern.compile("google\\.protobuf\\.(U?Int32|U?Int64|Double|Float|Bool|String|Bytes)Value");

    /** Ten thousand years. */
    private static final long MAX_SECONDS = 315_576_000_000L;

    private static final int NANOS_PER_SECOND = 1_000_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private interface Assembly {
        void assemble(Occurrences fields, Cell out);
    }

    private WellKnown() {}

    /** Null if the message is not one SQL value. It need not have its fields yet. */
    static @Nullable Scalar scalarOf(Message message) {
        if (!message.wellKnown) {
            return null;
        }
        Matcher wrapper = WRAPPER.matcher(message.name);
        if (wrapper.matches()) {
            return unwrapped(
                    message,
                    Primitive.valueOf(wrapper.group(1).toUpperCase(Locale.ROOT)).newScalar());
        }
        Interval interval = new Interval();
        Decimal decimal = new Decimal();
        return switch (message.name) {
            case "google.protobuf.Timestamp" ->
                of(message, SqlType.TIMESTAMPTZ, (fields, out) -> out.setLong(Timestamps.check(micros(fields, 0))));
            case "google.protobuf.Duration" ->
                of(
                        message,
                        SqlType.INTERVAL,
                        (fields, out) -> interval.set(0, 0, micros(fields, 0)).write(out.startBytes()));
            case "google.type.Date" -> of(message, SqlType.DATE, WellKnown::date);
            case "google.type.TimeOfDay" -> of(message, SqlType.TIME, WellKnown::time);
            case "google.type.Decimal" ->
                unwrapped(message, Primitive.STRING.newScalar())
                        .meaning(
                                SqlType.NUMERIC,
                                value -> decimal.parse(
                                                value.bytes().array(),
                                                0,
                                                value.bytes().length())
                                        .write(value.startBytes()));
            case "confluent.type.Decimal" ->
                of(message, SqlType.NUMERIC, (fields, out) -> {
                    BinaryInput unscaled = fields.valueOf(0);
                    unscaled.readBytes(unscaled.readVarint(), out);
                    LogicalType.toDecimal(out, integer(fields, 2), decimal);
                });
            default -> null;
        };
    }

    private static Scalar of(Message message, SqlType type, Assembly assembly) {
        return Scalar.of(type, (in, out) -> {
            Occurrences fields = message.open(in, in.readVarint());
            assembly.assemble(fields, out);
            message.release(fields);
        });
    }

    /** The value is read before the message is opened again, so it can be released at once. */
    private static Scalar unwrapped(Message message, Scalar value) {
        return value.inside(in -> {
            Occurrences fields = message.open(in, in.readVarint());
            message.release(fields);
            return fields.valueOf(0);
        });
    }

    /** Reads seconds, and the nanoseconds in the field after them. */
    private static long micros(Occurrences fields, int secondsIndex) {
        long seconds = fields.valueOf(secondsIndex).readVarint();
        int nanos = integer(fields, secondsIndex + 1);
        if (seconds > MAX_SECONDS
                || seconds < -MAX_SECONDS
                || nanos >= NANOS_PER_SECOND
                || nanos <= -NANOS_PER_SECOND) {
            throw outOfRange(seconds + " seconds and " + nanos + " nanoseconds");
        }
        return seconds * Timestamps.MICROS_PER_SECOND + Math.floorDiv(nanos + NANOS_PER_MICRO / 2, NANOS_PER_MICRO);
    }

    private static void date(Occurrences fields, Cell out) {
        int year = integer(fields, 0);
        int month = integer(fields, 1);
        int day = integer(fields, 2);
        if (year <= 0 || !Dates.isValid(year, month, day)) {
            throw outOfRange("year " + year + ", month " + month + ", day " + day);
        }
        out.setLong(Dates.check(Dates.of(year, month, day)));
    }

    private static void time(Occurrences fields, Cell out) {
        int hours = integer(fields, 0);
        int minutes = integer(fields, 1);
        long micros = hours * Timestamps.MICROS_PER_HOUR + minutes * Timestamps.MICROS_PER_MINUTE + micros(fields, 2);
        if (hours < 0 || minutes < 0 || micros < 0 || micros > Timestamps.MICROS_PER_DAY) {
            throw outOfRange("hour " + hours + ", minute " + minutes);
        }
        out.setLong(micros);
    }

    private static int integer(Occurrences fields, int index) {
        return (int) fields.valueOf(index).readVarint();
    }

    private static SqlException outOfRange(String value) {
        return new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "date/time field value out of range: " + value);
    }
}
