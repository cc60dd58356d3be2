package io.frazil.functions.binary;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.functions.Scalar;
import io.frazil.functions.Volatility;
import java.util.UUID;

/** Single bytes and bits, which are numbered from 0; bits from the low end of each byte. */
public final class RawBytes {
    private RawBytes() {}

    @Scalar(value = "get_byte(bytea, int4) -> int4", doc = "A byte, counted from 0.")
    public static long getByte(Bytes data, long index) {
        checkIndex(index, data.length());
        return data.byteAt((int) index) & 0xff;
    }

    @Scalar(value = "set_byte(bytea, int4, int4) -> bytea", doc = "With a byte changed.")
    public static void setByte(Bytes data, long index, long value, Bytes out) {
        checkIndex(index, data.length());
        out.append(data).array()[(int) index] = (byte) value;
    }

    @Scalar(value = "get_bit(bytea, int8) -> int4", doc = "A bit, counted from 0 at the low end of the first byte.")
    public static long getBit(Bytes data, long index) {
        checkIndex(index, (long) data.length() * Byte.SIZE);
        return (getByte(data, index / Byte.SIZE) >> (index % Byte.SIZE)) & 1;
    }

    @Scalar(value = "set_bit(bytea, int8, int4) -> bytea", doc = "With a bit changed.")
    public static void setBit(Bytes data, long index, long value, Bytes out) {
        long change = getBit(data, index) ^ value;
        if (value != 0 && value != 1) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "new bit must be 0 or 1");
        }
        setByte(data, index / Byte.SIZE, getByte(data, index / Byte.SIZE) ^ (change << (index % Byte.SIZE)), out);
    }

    @Scalar(value = "bit_count(bytea) -> int8", total = true, doc = "The number of bits that are 1.")
    public static long bitCount(Bytes data) {
        long count = 0;
        for (int i = 0; i < data.length(); i++) {
            count += Integer.bitCount(data.byteAt(i) & 0xff);
        }
        return count;
    }

    @Scalar(
            value = "gen_random_uuid() -> uuid",
            total = true,
            volatility = Volatility.VOLATILE,
            doc = "A random UUID, of version 4.")
    public static void randomUuid(Bytes out) {
        UUID uuid = UUID.randomUUID();
        out.appendLong(uuid.getMostSignificantBits()).appendLong(uuid.getLeastSignificantBits());
    }

    private static void checkIndex(long index, long size) {
        if (index < 0 || index >= size) {
            throw new SqlException(
                    SqlState.ARRAY_SUBSCRIPT_ERROR, "index " + index + " out of valid range, 0.." + (size - 1));
        }
    }
}
