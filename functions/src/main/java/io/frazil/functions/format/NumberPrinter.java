package io.frazil.functions.format;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Digits;
import io.frazil.functions.LastParsed;
import io.frazil.functions.Scalar;
import io.frazil.functions.format.NumberTemplate.Keyword;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** {@code to_char} of numbers: rounds a number to the digits of a template, for {@link NumberLayout} to place. */
public final class NumberPrinter {
    private static final int ROMAN_WIDTH = 15;
    private static final int GREATEST_ROMAN = 3999;

    private final LastParsed<NumberTemplate> templates = new LastParsed<>(NumberTemplate::compile);
    private final NumberLayout layout = new NumberLayout();
    private final Decimal number = new Decimal();
    private final Decimal factor = new Decimal();
    private final Bytes digits = new Bytes();

    @Scalar(value = "to_char(numeric, text) -> text", doc = "A number as text, by a template such as FM9,999.00.")
    public void printNumeric(Decimal value, Bytes text, Bytes out) {
        print(number.set(value), RoundingMode.HALF_UP, templates.get(text), out);
    }

    @Scalar({"to_char(int4, text) -> text", "to_char(int8, text) -> text"})
    public void printInteger(long value, Bytes text, Bytes out) {
        print(number.set(value), RoundingMode.HALF_UP, templates.get(text), out);
    }

    @Scalar("to_char(float4, text) -> text")
    public void printFloat(double value, Bytes text, Bytes out) {
        printFloating(value, 6, templates.get(text), out);
    }

    @Scalar("to_char(float8, text) -> text")
    public void printDouble(double value, Bytes text, Bytes out) {
        printFloating(value, 15, templates.get(text), out);
    }

    /** A float shows no more digits than it has, and keeps its sign when it rounds to zero. */
    private void printFloating(double value, int precision, NumberTemplate template, Bytes out) {
        double shifted = value * Math.pow(10, template.shift());
        if (!Double.isFinite(shifted)) {
            print(number.setDouble(shifted), RoundingMode.HALF_EVEN, template, out);
        } else if (template.has(Keyword.ROMAN) || template.has(Keyword.EXPONENT)) {
            number.set(new BigDecimal(template.has(Keyword.ROMAN) ? Math.rint(value) : value));
            print(number, RoundingMode.HALF_EVEN, template, out);
        } else {
            BigDecimal exact = new BigDecimal(Math.abs(shifted));
            int room = Math.max(
                    0, precision - exact.setScale(0, RoundingMode.HALF_EVEN).precision());
            int places = Math.min(room, template.fractionDigits());
            number.set(exact.setScale(places, RoundingMode.HALF_EVEN)).format(digits.clear());
            layout.write(template, digits, Math.copySign(1, value) < 0, places, out);
        }
    }

    private void print(Decimal value, RoundingMode mode, NumberTemplate template, Bytes out) {
        if (template.has(Keyword.ROMAN)) {
            layout.writeRoman(template, roman(value.round(0), template.has(Keyword.FILL)), out);
        } else if (template.has(Keyword.EXPONENT)) {
            printScientific(value, mode, template, out);
        } else {
            for (int i = 0; i < template.shift(); i++) {
                value.multiply(factor.set(10));
            }
            boolean negative = value.round(template.fractionDigits()).signum() < 0;
            value.abs().format(digits.clear());
            layout.write(template, digits, negative, template.fractionDigits(), out);
        }
    }

    private String roman(Decimal value, boolean unpadded) {
        boolean fits = value.signum() > 0 && value.compare(factor.set(GREATEST_ROMAN)) <= 0;
        String numeral = fits ? Numerals.roman((int) value.toLong()) : "#".repeat(ROMAN_WIDTH);
        return unpadded ? numeral : " ".repeat(ROMAN_WIDTH - numeral.length()) + numeral;
    }

    private void printScientific(Decimal value, RoundingMode mode, NumberTemplate template, Bytes out) {
        int places = template.fractionDigits();
        if (!value.isFinite()) {
            out.appendUtf8(" " + "#".repeat(template.integerDigits()) + "." + "#".repeat(places + "e+00".length()));
            return;
        }
        BigDecimal exact = value.toBigDecimal().abs();
        // PostgreSQL finds the exponent of a float after rounding, and that of an exact number before.
        BigDecimal measured = mode == RoundingMode.HALF_EVEN ? exact.round(new MathContext(places + 1, mode)) : exact;
        int exponent = value.signum() == 0 ? 0 : measured.precision() - measured.scale() - 1;
        out.appendByte(value.signum() < 0 ? '-' : ' ');
        out.appendUtf8(exact.scaleByPowerOfTen(-exponent).setScale(places, mode).toPlainString());
        Digits.appendPadded(Math.abs(exponent), 2, out.appendByte('e').appendByte(exponent < 0 ? '-' : '+'));
    }
}
