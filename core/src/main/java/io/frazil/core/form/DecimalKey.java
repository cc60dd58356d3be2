package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;

/**
 * The key of a {@code numeric}: a byte for its class and then, if it is finite and not zero, its magnitude, inverted if
 * the number is negative. A magnitude is the count of digits before the point as an integer key; the significant
 * digits, two to a byte and each pair plus 1; and 0.
 */
final class DecimalKey implements KeyEncoder.Ascending {
    private static final int ZERO = 3;
    private static final int NAN = 6;

    private final Decimal number = new Decimal();

    @Override
    public void write(Cell value, Bytes out) {
        write(number.read(value.bytes()), out);
    }

    static void write(Decimal value, Bytes out) {
        int sign = value.signum();
        out.appendByte(value.isNaN() ? NAN : ZERO + (value.isInfinite() ? 2 * sign : sign));
        if (!value.isFinite() || sign == 0) {
            return;
        }
        int start = out.length();
        KeyEncoder.writeInteger(value.integerDigits(), out);
        int first = out.length();
        value.appendDigits(out);
        packDigits(out, first);
        if (sign < 0) {
            KeyEncoder.invert(out, start);
        }
    }

    private static void packDigits(Bytes out, int first) {
        byte[] array = out.array();
        int end = out.length();
        while (array[end - 1] == '0') {
            end--;
        }
        int packed = first;
        for (int at = first; at < end; at += 2) {
            int low = at + 1 < end ? array[at + 1] - '0' : 0;
            array[packed++] = (byte) ((array[at] - '0') * 10 + low + 1);
        }
        out.truncate(packed);
        out.appendByte(KeyEncoder.END);
    }
}
