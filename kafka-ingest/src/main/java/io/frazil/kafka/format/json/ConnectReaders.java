package io.frazil.kafka.format.json;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.Utf8;
import io.frazil.kafka.format.FieldValues;
import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.BinaryReader;
import io.frazil.kafka.format.value.EpochUnit;
import io.frazil.kafka.format.value.LogicalType;
import io.frazil.kafka.format.value.Scalar;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Reads the values that one schema of Kafka Connect describes, or that come without one. */
final class ConnectReaders implements ValueReaders {
    private static final SqlType SCALE_AND_VALUE =
            SqlType.structOf(List.of(new Field("scale", SqlType.INT4), new Field("value", SqlType.BYTEA)));

    /** A greater number is not a day of any era, and may be a date's digits or a timestamp. */
    private static final long GREATEST_DAY_COUNT = 9_999_999;

    private static final long MILLIS_PER_DAY = Timestamps.MICROS_PER_DAY / 1000;

    private final ConnectSchema schema;
    private final JsonFormat plain;
    private final Options options;

    ConnectReaders(ConnectSchema schema, JsonFormat plain, Options options) {
        this.schema = schema;
        this.plain = plain;
        this.options = options;
    }

    @Override
    public ValueReaders ofMember(String name) {
        return new ConnectReaders(schema.member(name), plain, options);
    }

    @Override
    public ValueReader readerOf(SqlType type) {
        return switch (type.kind()) {
            case STRUCT -> new StructReader(type, this);
            case ARRAY ->
                ValueReader.ofArray(
                        type.element(), new ConnectReaders(schema.items(), plain, options).readerOf(type.element()));
            default -> schema.isKnown() ? bySchema(type) : byColumn(type);
        };
    }

    private ValueReader bySchema(SqlType type) {
        if (schema.name().equals(LogicalType.DECIMAL)) {
            boolean hasScale = schema.scale().matches("-?[0-9]{1,9}");
            return ifString(
                    hasScale ? decimal(Integer.parseInt(schema.scale()), type) : refusing("its schema gives no scale"),
                    type);
        }
        if (schema.name().equals(LogicalType.VARIABLE_DECIMAL)) {
            return variableDecimal(type);
        }
        return switch (schema.type()) {
            case "int8", "int16", "int32", "int64" ->
                schema.name().isEmpty() ? plain.readerOf(type) : count(schema.name(), type);
            case "bytes" -> converted(ValueReader.ofBase64(), loaded(SqlType.BYTEA), type);
            case "string" ->
                switch (type.kind()) {
                    case JSON, JSONB, BYTEA -> byColumn(type);
                    default -> plain.readerOf(type);
                };
            default -> plain.readerOf(type);
        };
    }

    private ValueReader byColumn(SqlType type) {
        return switch (type.kind()) {
            case NUMERIC, FLOAT4, FLOAT8 ->
                choosing(json -> json.peek() == '{', variableDecimal(type), ifString(decimalWithoutSchema(type), type));
            case DATE -> dayCount();
            case TIME -> ifNumber(timeOfDay(type), type);
            case INTERVAL -> ifNumber(count(LogicalType.TIME + "MicroDuration", type), type);
            case BYTEA -> ifString(bytes(), type);
            case JSON, JSONB -> ifString(document(type), type);
            default -> plain.readerOf(type);
        };
    }

    private ValueReader count(String logicalType, SqlType type) {
        return converted(plain.readerOf(SqlType.INT8), LogicalType.named(logicalType, loaded(SqlType.INT8)), type);
    }

    private ValueReader decimal(int scale, SqlType type) {
        Decimal scratch = new Decimal();
        return converted(
                ValueReader.ofBase64().then(value -> LogicalType.toDecimal(value, scale, scratch)),
                loaded(SqlType.NUMERIC),
                type);
    }

    private ValueReader variableDecimal(SqlType type) {
        FieldValues parts = new FieldValues(SCALE_AND_VALUE.fields(), field -> true);
        ObjectReader members = new ObjectReader(
                parts, part -> part.equals(SqlType.BYTEA) ? ValueReader.ofBase64() : plain.readerOf(part));
        Decimal scratch = new Decimal();
        ValueReader number = (json, out) -> {
            json.expect('{', "an object");
            members.read(json);
            if (parts.problem(0) != null
                    || parts.problem(1) != null
                    || parts.cell(0).isNull()
                    || parts.cell(1).isNull()) {
                throw invalid("a decimal's \"scale\" and its \"value\" in base64 are expected");
            }
            LogicalType.toDecimal(out.set(parts.cell(1)), parts.cell(0).getLong(), scratch);
        };
        return converted(number, loaded(SqlType.NUMERIC), type);
    }

    /** A string may be a number's text, or its bytes in base64 at a scale that only a schema gives. */
    private ValueReader decimalWithoutSchema(SqlType type) {
        String mode = options.text(ConnectFormat.DECIMAL_MODE).orElse("");
        if (mode.equalsIgnoreCase("precise") && type.kind() == TypeKind.NUMERIC) {
            return type.hasPrecision()
                    ? decimal(type.scale(), type)
                    : refusing("without a schema, the column's type must give the scale, as numeric(12,2) does");
        }
        TextForm form = TextForm.of(type, ZoneOffset.UTC);
        return (json, out) -> {
            json.loadScalar();
            if (mode.isEmpty() && mayBeBase64(json) && !isInfinity(json) && !isTooWideAsBase64(json, type)) {
                throw invalid("without a schema it may be base64; declare ENCODE JSON (" + ConnectFormat.DECIMAL_MODE
                        + " = 'precise' or 'string')");
            }
            form.parse(json.scalar(), json.scalarStart(), json.scalarLength(), out);
        };
    }

    private ValueReader dayCount() {
        ValueReader other = plain.readerOf(SqlType.DATE);

        return (json, out) -> {
            long days = json.passPlainInteger(GREATEST_DAY_COUNT);
            if (days == JsonScanner.NOT_PLAIN) {
                other.read(json, out);
            } else {
                out.setLong(Dates.check(days));
            }
        };
    }

    private ValueReader timeOfDay(SqlType type) {
        return switch (options.text(ConnectFormat.TIME_MODE).orElse("").toLowerCase(Locale.ROOT)) {
            case "milli" -> count(LogicalType.TIME + "Time", type);
            case "micro" -> count(LogicalType.TIME + "MicroTime", type);
            case "nano" -> count(LogicalType.TIME + "NanoTime", type);
            default -> timeOfDayBySize(type);
        };
    }

    /** Microseconds are Debezium's usual unit. It writes milliseconds for some columns, so a count that fits both is refused. */
    private ValueReader timeOfDayBySize(SqlType type) {
        ValueReader micros = count(LogicalType.TIME + "MicroTime", type);
        return (json, out) -> {
            int start = json.position();
            long count = json.passPlainInteger(Timestamps.MICROS_PER_DAY);
            if (count == JsonScanner.NOT_PLAIN || (count != 0 && count <= MILLIS_PER_DAY)) {
                throw invalid("without a schema its unit is unclear; declare ENCODE JSON (" + ConnectFormat.TIME_MODE
                        + " = 'milli', 'micro' or 'nano')");
            }
            json.moveTo(start);
            micros.read(json, out);
        };
    }

    /** Connect writes base64, which never starts with the backslash of SQL's form. Debezium can be set to write hex. */
    private ValueReader bytes() {
        if (options.text(JsonFormat.BYTEA_MODE).isPresent()) {
            return plain.readerOf(SqlType.BYTEA);
        }
        ValueReader standard = ValueReader.ofString(SqlType.BYTEA);
        ValueReader base64 = ValueReader.ofBase64();
        return (json, out) -> {
            int start = json.position();
            json.loadScalar();
            boolean isStandard = json.scalarLength() > 0 && json.scalar()[json.scalarStart()] == '\\';
            if (json.scalarLength() > 0 && consistsOf(json, "0123456789abcdef")) {
                throw invalid("without a schema it may be hex; declare ENCODE JSON (" + JsonFormat.BYTEA_MODE
                        + " = 'base64')");
            }
            json.moveTo(start);
            (isStandard ? standard : base64).read(json, out);
        };
    }

    /** Debezium sends a JSON document as a string. A string that holds none is itself the document. */
    private ValueReader document(SqlType type) {
        ValueReader reader = plain.readerOf(type);
        JsonScanner inner = new JsonScanner();
        return (json, out) -> {
            int start = json.position();
            json.loadScalar();
            if (isDocument(inner, json)) {
                inner.pointAt(json.scalar(), json.scalarStart(), json.scalarLength());
                reader.read(inner, out);
            } else {
                json.moveTo(start);
                reader.read(json, out);
            }
        };
    }

    private static boolean isDocument(JsonScanner inner, JsonScanner text) {
        try {
            inner.pointAt(text.scalar(), text.scalarStart(), text.scalarLength());
            inner.skipValue();
            return inner.isAtEnd();
        } catch (Malformed notJson) {
            return false;
        }
    }

    /** A type whose value is in the cell already. */
    private static Scalar loaded(SqlType type) {
        return Scalar.of(type, (in, out) -> {});
    }

    private ValueReader converted(ValueReader loader, Scalar loaded, SqlType type) {
        BinaryReader conversion = loaded.readerOf(type, EpochUnit.of(options));
        BinaryInput none = new BinaryInput();
        return conversion == null
                ? refusing("it is of type " + loaded.type())
                : loader.then(value -> conversion.read(none, value));
    }

    private ValueReader ifString(ValueReader reader, SqlType type) {
        return choosing(json -> json.peek() == '"', reader, plain.readerOf(type));
    }

    private ValueReader ifNumber(ValueReader reader, SqlType type) {
        return choosing(json -> json.peek() == '-' || Ascii.isDigit(json.peek()), reader, plain.readerOf(type));
    }

    private static ValueReader choosing(Predicate<JsonScanner> test, ValueReader reader, ValueReader otherwise) {
        return (json, out) -> (test.test(json) ? reader : otherwise).read(json, out);
    }

    private static ValueReader refusing(String reason) {
        return (json, out) -> {
            throw invalid(reason);
        };
    }

    private static SqlException invalid(String reason) {
        return new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, reason);
    }

    private static boolean mayBeBase64(JsonScanner json) {
        return json.scalarLength() % 4 == 0
                && consistsOf(json, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=");
    }

    /** Four digits that are read as base64 give a number of at least six, and each four more give seven more. */
    private static boolean isTooWideAsBase64(JsonScanner json, SqlType type) {
        return type.hasPrecision()
                && json.scalarLength() / 4 * 7 - 1 > type.precision()
                && consistsOf(json, "0123456789");
    }

    /** That is how Connect writes a float that JSON has no number for. */
    private static boolean isInfinity(JsonScanner json) {
        return Utf8.decode(json.scalar(), json.scalarStart(), json.scalarLength())
                .equals("Infinity");
    }

    private static boolean consistsOf(JsonScanner json, String characters) {
        for (int at = 0; at < json.scalarLength(); at++) {
            if (characters.indexOf(json.scalar()[json.scalarStart() + at]) < 0) {
                return false;
            }
        }
        return true;
    }
}
