package io.frazil.kafka.format.avro;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Decimal;
import io.frazil.kafka.format.Malformed;
import io.frazil.kafka.format.value.BinaryInput;
import io.frazil.kafka.format.value.Conversion;
import io.frazil.kafka.format.value.LogicalType;
import io.frazil.kafka.format.value.Scalar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The types of Avro that are one SQL value, with their logical types. */
final class Scalars {
    private static final int MAX_PRECISION = 1000;

    private Scalars() {}

    /** Null for null, and for a type that holds others. */
    static @Nullable Scalar of(Schema schema) {
        return switch (schema.getType()) {
            case BOOLEAN -> Scalar.of(SqlType.BOOLEAN, (in, out) -> out.setBoolean(Walker.readBoolean(in)));
            case INT -> withMeaning(schema, Scalar.of(SqlType.INT4, (in, out) -> out.setLong(Walker.readInt(in))));
            case LONG -> withMeaning(schema, Scalar.of(SqlType.INT8, (in, out) -> out.setLong(in.readZigzag())));
            case FLOAT -> Scalar.of(SqlType.FLOAT4, (in, out) -> out.setDouble(Float.intBitsToFloat(in.readFixed32())));
            case DOUBLE ->
                Scalar.of(SqlType.FLOAT8, (in, out) -> out.setDouble(Double.longBitsToDouble(in.readFixed64())));
            case STRING -> withMeaning(schema, bytes().asText());
            case BYTES -> ofBytes(schema, bytes());
            case FIXED -> {
                int size = schema.getFixedSize();
                Scalar fixed = Scalar.of(SqlType.BYTEA, (in, out) -> in.readBytes(size, out));
                yield ofBytes(schema, LogicalType.ofFixed(property(schema, "logicalType"), size, fixed));
            }
            case ENUM -> ofEnum(schema.getEnumSymbols());
            case RECORD -> isVariableScaleDecimal(schema) ? variableScaleDecimal() : null;
            case NULL, UNION, ARRAY, MAP -> null;
        };
    }

    static Scalar bytes() {
        return Scalar.of(SqlType.BYTEA, (in, out) -> in.readBytes(in.readZigzag(), out));
    }

    /** Kafka Connect's name says more than Avro's, where a schema has both. */
    private static Scalar withMeaning(Schema schema, Scalar plain) {
        return Stream.of("connect.name", "logicalType", "connect.type")
                .map(key -> LogicalType.named(property(schema, key), plain))
                .filter(meant -> !meant.equals(plain))
                .findFirst()
                .orElse(plain);
    }

    private static Scalar ofBytes(Schema schema, Scalar plain) {
        String name = property(schema, "logicalType");
        Decimal scratch = new Decimal();
        if (property(schema, "connect.name").equals(LogicalType.DECIMAL)
                && schema.getObjectProp("connect.parameters") instanceof Map<?, ?> parameters) {
            int scale = number(parameters.get("scale"));
            SqlType type = numeric(number(parameters.get("connect.decimal.precision")), scale);
            return plain.meaning(type, decimal(type, scale, scratch));
        }
        if (name.equals("decimal")) {
            int scale = number(schema.getObjectProp("scale"));
            SqlType type = numeric(number(schema.getObjectProp("precision")), scale);
            return plain.meaning(type, decimal(type, scale, scratch));
        }
        return name.equals("big-decimal") ? plain.meaning(SqlType.NUMERIC, bigDecimal(scratch)) : plain;
    }

    private static SqlType numeric(int precision, int scale) {
        return precision > 0 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision
                ? SqlType.numeric(precision, scale)
                : SqlType.NUMERIC;
    }

    private static Conversion decimal(SqlType type, int scale, Decimal scratch) {
        return value -> {
            LogicalType.toDecimal(value, scale, scratch);
            scratch.fit(type);
        };
    }

    /** Its bytes are themselves Avro: the bytes of the unscaled integer, then the scale. */
    private static Conversion bigDecimal(Decimal scratch) {
        Bytes copy = new Bytes();
        BinaryInput in = new BinaryInput();
        return value -> {
            in.pointAt(copy.set(value.bytes()).array(), 0, copy.length());
            try {
                in.readBytes(in.readZigzag(), value);
                LogicalType.toDecimal(value, in.readZigzag(), scratch);
            } catch (Malformed e) {
                throw new SqlException(SqlState.DATA_EXCEPTION, "the big-decimal " + e.getMessage());
            }
        };
    }

    private static boolean isVariableScaleDecimal(Schema record) {
        return record.getFullName().equals(LogicalType.VARIABLE_DECIMAL)
                && record.getFields().stream()
                        .map(field -> field.schema().getType())
                        .toList()
                        .equals(List.of(Schema.Type.INT, Schema.Type.BYTES));
    }

    private static Scalar variableScaleDecimal() {
        Decimal scratch = new Decimal();
        return Scalar.of(SqlType.NUMERIC, (in, out) -> {
            int scale = Walker.readInt(in);
            in.readBytes(in.readZigzag(), out);
            LogicalType.toDecimal(out, scale, scratch);
        });
    }

    private static Scalar ofEnum(List<String> symbols) {
        Bytes[] texts = symbols.stream().map(Bytes::ofUtf8).toArray(Bytes[]::new);
        return Scalar.of(SqlType.TEXT, (in, out) -> out.startBytes().append(texts[Walker.readIndex(in, texts.length)]));
    }

    private static String property(Schema schema, String key) {
        return Objects.toString(schema.getProp(key), "");
    }

    private static int number(@Nullable Object property) {
        return property == null ? 0 : Integer.parseInt(property.toString());
    }
}
