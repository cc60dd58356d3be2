package io.frazil.kafka.format.protobuf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Decimal;
import io.frazil.kafka.format.value.Scalar;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The types that Protobuf has keywords for. */
enum Primitive {
    DOUBLE(Wire.FIXED64),
    FLOAT(Wire.FIXED32),
    INT32(Wire.VARINT),
    INT64(Wire.VARINT),
    UINT32(Wire.VARINT),
    UINT64(Wire.VARINT),
    SINT32(Wire.VARINT),
    SINT64(Wire.VARINT),
    FIXED32(Wire.FIXED32),
    FIXED64(Wire.FIXED64),
    SFIXED32(Wire.FIXED32),
    SFIXED64(Wire.FIXED64),
    BOOL(Wire.VARINT),
    STRING(Wire.BYTES),
    BYTES(Wire.BYTES);

    private static final SqlType UNSIGNED_LONG = SqlType.numeric(20, 0);

    private final int wireType;

    Primitive(int wireType) {
        this.wireType = wireType;
    }

    static Optional<Primitive> named(String keyword) {
        return Arrays.stream(values())
                .filter(primitive -> primitive.name().toLowerCase(Locale.ROOT).equals(keyword))
                .findFirst();
    }

    int wireType() {
        return wireType;
    }

    Scalar newScalar() {
        return switch (this) {
            case DOUBLE ->
                Scalar.of(SqlType.FLOAT8, (in, out) -> out.setDouble(Double.longBitsToDouble(in.readFixed64())));
            case FLOAT -> Scalar.of(SqlType.FLOAT4, (in, out) -> out.setDouble(Float.intBitsToFloat(in.readFixed32())));
            case INT32 -> Scalar.of(SqlType.INT4, (in, out) -> out.setLong(low32(in.readVarint())));
            case INT64 -> Scalar.of(SqlType.INT8, (in, out) -> out.setLong(in.readVarint()));
            case UINT32 ->
                Scalar.of(SqlType.INT8, (in, out) -> out.setLong(Integer.toUnsignedLong(low32(in.readVarint()))));
            case UINT64 -> unsigned(INT64);
            case SINT32 -> Scalar.of(SqlType.INT4, (in, out) -> out.setLong(low32(in.readZigzag())));
            case SINT64 -> Scalar.of(SqlType.INT8, (in, out) -> out.setLong(in.readZigzag()));
            case FIXED32 -> Scalar.of(SqlType.INT8, (in, out) -> out.setLong(Integer.toUnsignedLong(in.readFixed32())));
            case FIXED64 -> unsigned(SFIXED64);
            case SFIXED32 -> Scalar.of(SqlType.INT4, (in, out) -> out.setLong(in.readFixed32()));
            case SFIXED64 -> Scalar.of(SqlType.INT8, (in, out) -> out.setLong(in.readFixed64()));
            case BOOL -> Scalar.of(SqlType.BOOLEAN, (in, out) -> out.setBoolean(in.readVarint() != 0));
            case STRING -> BYTES.newScalar().asText();
            case BYTES -> Scalar.of(SqlType.BYTEA, (in, out) -> in.readBytes(in.readVarint(), out));
        };
    }

    /** The encoding of a default, as a schema spells it. */
    Bytes encode(String text) {
        Bytes out = new Bytes();
        return switch (this) {
            case DOUBLE -> out.appendLong(Long.reverseBytes(Double.doubleToLongBits(fraction(text))));
            case FLOAT -> out.appendInt(Integer.reverseBytes(Float.floatToIntBits((float) fraction(text))));
            case INT32, INT64, UINT32, UINT64 -> out.appendVarint(whole(text));
            case SINT32, SINT64 -> out.appendSignedVarint(whole(text));
            case FIXED32, SFIXED32 -> out.appendInt(Integer.reverseBytes((int) whole(text)));
            case FIXED64, SFIXED64 -> out.appendLong(Long.reverseBytes(whole(text)));
            case BOOL -> out.appendByte(Boolean.parseBoolean(text) ? 1 : 0);
            case STRING, BYTES -> {
                byte[] bytes = text.getBytes(this == STRING ? UTF_8 : ISO_8859_1);
                yield out.appendVarint(bytes.length).append(bytes);
            }
        };
    }

    private static Scalar unsigned(Primitive signed) {
        Decimal number = new Decimal();
        return Scalar.of(UNSIGNED_LONG, signed.newScalar().reader().then(value -> {
            long bits = value.getLong();
            (bits >= 0 ? number.set(bits) : number.set(new BigDecimal(Long.toUnsignedString(bits))))
                    .write(value.startBytes());
        }));
    }

    private static long whole(String text) {
        return text.matches("[1-9][0-9]*") ? Long.parseUnsignedLong(text) : Long.decode(text);
    }

    private static double fraction(String text) {
        return Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN"));
    }

    /** A 32-bit field that was written as a wider one is cut, as in Protobuf's own readers. */
    private static int low32(long value) {
        return (int) value;
    }
}
