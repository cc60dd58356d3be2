package io.frazil.core.form;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Digits;
import io.frazil.core.value.Utf8;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Floats, written with the fewest digits that read back as the same value. */
final class FloatText implements TextForm {
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final BigDecimal HALF = new BigDecimal("0.5");

    private final SqlType type;
    private final boolean single;

    /** Every integer with this many digits is exact, and larger numbers are written with an exponent. */
    private final int exactDigits;

    private final Bytes digits = new Bytes();
    private char[] characters = {};

    FloatText(SqlType type) {
        this.type = type;
        this.single = type.kind() == TypeKind.FLOAT4;
        this.exactDigits = single ? 6 : 15;
    }

    @Override
    public void format(Cell cell, Bytes out) {
        double value = cell.getDouble();
        if (!Double.isFinite(value)) {
            out.appendUtf8(Double.toString(value));
            return;
        }
        if (cell.getLong() < 0) {
            out.appendByte('-');
        }
        double magnitude = Math.abs(value);
        if (magnitude == Math.rint(magnitude) && magnitude < (double) Digits.powerOfTen(exactDigits)) {
            Digits.append((long) magnitude, out);
            return;
        }
        int exponent = readDigits(shortest(magnitude));
        if (exponent < LEAST_PLAIN_EXPONENT || exponent >= exactDigits) {
            appendWithPoint(1, out);
            Digits.appendPadded(Math.abs(exponent), 2, out.appendByte('e').appendByte(exponent < 0 ? '-' : '+'));
        } else if (exponent < 0) {
            out.appendByte('0').appendByte('.');
            Digits.appendPadded(0, -exponent - 1, out);
            out.append(digits);
        } else {
            appendWithPoint(exponent + 1, out);
        }
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        int start = Ascii.skipSpaces(text, offset, offset + length);
        int end = Ascii.trimSpaces(text, start, offset + length);
        boolean negative = start < end && text[start] == '-';
        int first = start < end && (negative || text[start] == '+') ? start + 1 : start;
        int point = Ascii.skipDigits(text, first, end);
        int last = point < end && text[point] == '.' ? Ascii.skipDigits(text, point + 1, end) : point;
        int places = Math.max(0, last - point - 1);
        int count = point - first + places;
        double magnitude;
        if (count > 0 && count <= exactDigits && last == end) {
            magnitude = quotient(text, first, last, places);
        } else if (count > 0 && (last == end || isExponent(text, last, end))) {
            magnitude = nearest(text, first, end - first);
            if (Double.isInfinite(magnitude) || (magnitude == 0 && !isZero(text, first, last))) {
                throw new SqlException(
                        SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                        "\"" + Utf8.decode(text, start, end - start) + "\" is out of range for type " + type);
            }
        } else if (Ascii.matches(text, first, end, "infinity") || Ascii.matches(text, first, end, "inf")) {
            magnitude = Double.POSITIVE_INFINITY;
        } else if (Ascii.matches(text, first, end, "nan")) {
            magnitude = Double.NaN;
        } else {
            throw Utf8.invalidSyntax(type.toString(), text, offset, length);
        }
        out.setDouble(negative ? -magnitude : magnitude);
    }

    /** Dividing one exact number by another rounds correctly. */
    private double quotient(byte[] text, int start, int end, int places) {
        long whole = 0;
        for (int at = start; at < end; at++) {
            whole = text[at] == '.' ? whole : whole * 10 + text[at] - '0';
        }
        long power = Digits.powerOfTen(places);
        return single ? (float) whole / (float) power : (double) whole / (double) power;
    }

    private double nearest(byte[] text, int offset, int length) {
        if (characters.length < length) {
            characters = new char[length];
        }
        for (int i = 0; i < length; i++) {
            characters[i] = (char) text[offset + i];
        }
        return single
                ? NumberInput.parseFloat(characters, 0, length, true)
                : NumberInput.parseDouble(characters, 0, length, true);
    }

    private static boolean isExponent(byte[] text, int start, int end) {
        int first = start + 1 < end && (text[start + 1] == '-' || text[start + 1] == '+') ? start + 2 : start + 1;
        return Ascii.lower(text[start]) == 'e' && first < end && Ascii.skipDigits(text, first, end) == end;
    }

    private static boolean isZero(byte[] text, int start, int end) {
        int at = start;
        while (at < end && text[at] <= '0') {
            at++;
        }
        return at == end;
    }

    /**
     * Jackson follows Java, which writes at least two digits and may choose a number halfway to the next float.
     * PostgreSQL does neither, but that shows only in the least values and in those that are all integers.
     */
    private String shortest(double value) {
        String text = single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
        if (single ? value < 0x1p24 && value >= Float.MIN_NORMAL : value < 0x1p53 && value >= Double.MIN_NORMAL) {
            return text;
        }
        BigDecimal exact = new BigDecimal(value);
        BigDecimal below = new BigDecimal(single ? Math.nextDown((float) value) : Math.nextDown(value));
        BigDecimal low = exact.add(below).multiply(HALF);
        BigDecimal high = exact.add(new BigDecimal(single ? Math.ulp((float) value) : Math.ulp(value)).multiply(HALF));
        for (int count = Math.max(1, new BigDecimal(text).stripTrailingZeros().precision() - 1); ; count++) {
            BigDecimal nearest = exact.round(new MathContext(count, RoundingMode.HALF_EVEN));
            BigDecimal candidate =
                    nearest.compareTo(low) > 0 ? nearest : exact.round(new MathContext(count, RoundingMode.UP));
            if (candidate.compareTo(high) < 0) {
                return candidate.toString();
            }
        }
    }

    /** Puts the significant digits of a number in {@link #digits}, and returns the power of ten of the first. */
    private int readDigits(String number) {
        int mark = number.indexOf('E');
        int end = mark < 0 ? number.length() : mark;
        int point = number.indexOf('.');
        int exponent = (point < 0 ? end : point) - 1;
        int significant = 0;
        digits.clear();
        for (int at = 0; at < end; at++) {
            char next = number.charAt(at);
            if (next == '0' && digits.isEmpty()) {
                exponent--;
            } else if (next != '.') {
                digits.appendByte(next);
                significant = next == '0' ? significant : digits.length();
            }
        }
        digits.truncate(significant);
        return mark < 0 ? exponent : exponent + Integer.parseInt(number, mark + 1, number.length(), 10);
    }

    private void appendWithPoint(int before, Bytes out) {
        out.append(digits.array(), 0, before);
        if (digits.length() > before) {
            out.appendByte('.').append(digits.array(), before, digits.length() - before);
        }
    }
}
