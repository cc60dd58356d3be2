package io.frazil.functions.format;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Decimal;
import io.frazil.functions.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Sizes for people to read. */
public final class ByteCounts {
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB");
    private static final BigInteger LEAST_IN_NEXT_UNIT = BigInteger.valueOf(10 * 1024);

    private ByteCounts() {}

    @Scalar(
            value = "pg_size_pretty(int8) -> text",
            total = true,
            doc = "A number of bytes in a unit that suits it, as in 20 kB.")
    public static void pretty(long bytes, Bytes out) {
        out.appendUtf8(pretty(BigDecimal.valueOf(bytes)));
    }

    @Scalar(value = "pg_size_pretty(numeric) -> text", total = true)
    public static void prettyNumeric(Decimal bytes, Bytes out) {
        out.appendUtf8(bytes.isFinite() ? pretty(bytes.toBigDecimal()) : bytes + " PB");
    }

    private static String pretty(BigDecimal bytes) {
        BigInteger size = bytes.abs().toBigInteger();
        if (size.compareTo(LEAST_IN_NEXT_UNIT) < 0) {
            return bytes.toPlainString() + " bytes";
        }
        int unit = 0;
        while (unit + 1 < UNITS.size() && rounded(size, unit).compareTo(LEAST_IN_NEXT_UNIT) >= 0) {
            unit++;
        }
        return (bytes.signum() < 0 ? "-" : "") + rounded(size, unit) + " " + UNITS.get(unit);
    }

    private static BigInteger rounded(BigInteger bytes, int unit) {
        return bytes.shiftRight(10 * unit + 9).add(BigInteger.ONE).shiftRight(1);
    }
}
