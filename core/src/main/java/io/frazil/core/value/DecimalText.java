package io.frazil.core.value;

import com.fasterxml.jackson.core.io.NumberInput;
import io.frazil.core.bytes.Bytes;
import java.math.BigDecimal;

/** The text of a {@code numeric}. */
final class DecimalText {
    /** Beyond this an exponent overflows whatever digits come before it. */
    private static final int EXPONENT_LIMIT = Integer.MAX_VALUE / 2;

    private DecimalText() {}

    static void parse(byte[] text, int offset, int length, Decimal out) {
        int start = Ascii.skipSpaces(text, offset, offset + length);
        int end = Ascii.trimSpaces(text, start, offset + length);
        boolean negative = start < end && text[start] == '-';
        int first = start < end && (negative || text[start] == '+') ? start + 1 : start;
        long unscaled = 0;
        int significant = 0;
        int point = -1;
        int at = first;
        for (; at < end; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9) {
                unscaled = unscaled * 10 + digit;
                significant += significant > 0 || digit > 0 ? 1 : 0;
            } else if (text[at] == '.' && point < 0) {
                point = at;
            } else {
                break;
            }
        }
        if (at - first == (point < 0 ? 0 : 1)) {
            if (Ascii.matches(text, start, end, "nan")) {
                out.setNaN();
            } else if (Ascii.matches(text, first, end, "infinity") || Ascii.matches(text, first, end, "inf")) {
                out.setInfinity(negative ? -1 : 1);
            } else {
                throw Utf8.invalidSyntax("numeric", text, offset, length);
            }
            return;
        }
        int scale = (point < 0 ? 0 : at - point - 1) - (at == end ? 0 : exponent(text, at, end, offset, length));
        if (significant <= Digits.MAX_POWER) {
            out.set(negative ? -unscaled : unscaled, scale);
        } else if (significant - scale > Decimal.MAX_INTEGER_DIGITS || scale > Decimal.MAX_SCALE) {
            throw Decimal.overflow();
        } else {
            String digits = Utf8.decode(text, start, at - start).replace(".", "");
            out.set(new BigDecimal(NumberInput.parseBigInteger(digits, true), scale));
        }
    }

    static void format(Decimal value, Bytes out) {
        if (!value.isFinite()) {
            out.appendUtf8(value.isNaN() ? "NaN" : value.signum() < 0 ? "-Infinity" : "Infinity");
            return;
        }
        int scale = value.scale();
        if (!value.isCompact() || scale > Digits.MAX_POWER) {
            out.appendUtf8(value.toBigDecimal().toPlainString());
            return;
        }
        if (value.signum() < 0) {
            out.appendByte('-');
        }
        long magnitude = Math.abs(value.unscaled());
        Digits.append(magnitude / Digits.powerOfTen(scale), out);
        if (scale > 0) {
            Digits.appendPadded(magnitude % Digits.powerOfTen(scale), scale, out.appendByte('.'));
        }
    }

    private static int exponent(byte[] text, int start, int end, int offset, int length) {
        int at = Ascii.skipSpaces(text, start + 1, end);
        boolean negative = at < end && text[at] == '-';
        int first = at < end && (negative || text[at] == '+') ? at + 1 : at;
        if (Ascii.lower(text[start]) != 'e' || first == end || Ascii.skipDigits(text, first, end) < end) {
            throw Utf8.invalidSyntax("numeric", text, offset, length);
        }
        long exponent = 0;
        for (at = first; at < end; at++) {
            exponent = exponent * 10 + text[at] - '0';
            if (exponent >= EXPONENT_LIMIT) {
                throw Decimal.overflow();
            }
        }
        return (int) (negative ? -exponent : exponent);
    }
}
