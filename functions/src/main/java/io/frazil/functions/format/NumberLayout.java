package io.frazil.functions.format;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Utf8;
import io.frazil.functions.format.NumberTemplate.Item;
import io.frazil.functions.format.NumberTemplate.Keyword;
import java.util.List;

/**
 * Puts the digits of a rounded number into the slots of a template. A slot is a 9, a 0 or the point. The digits are
 * aligned on the point, so the first slots may be left without one.
 */
final class NumberLayout {
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    private NumberTemplate template = NumberTemplate.compile("");
    private Bytes digits = new Bytes();
    private boolean negative;
    private boolean fill;
    private int places;

    /** The number of slots before the first digit. */
    private int unused;

    /** With FM, the index in {@link #digits} of the last character that is not a droppable trailing zero. */
    private int lastShown;

    private int slot;
    private boolean signWritten;
    private boolean afterDigit;

    /**
     * Appends a number.
     *
     * @param magnitude its digits and point, which this may change
     * @param fractionDigits how many of them follow the point
     */
    void write(NumberTemplate newTemplate, Bytes magnitude, boolean isNegative, int fractionDigits, Bytes out) {
        template = newTemplate;
        digits = magnitude;
        negative = isNegative;
        places = fractionDigits;
        fill = template.has(Keyword.FILL);
        align();
        slot = 0;
        afterDigit = false;
        signWritten = template.placesMinus()
                || (fill && !negative && !template.has(Keyword.ANCHORED_SIGN) && !template.has(Keyword.PLUS));
        List<Item> items = template.items();
        for (int i = 0; i < items.size(); i++) {
            Keyword keyword = items.get(i).keyword();
            if (keyword != Keyword.NINE && keyword != Keyword.ZERO && keyword != Keyword.POINT) {
                writeOther(items.get(i), out);
            } else if (!writeSlot(keyword, out)) {
                return;
            }
        }
    }

    /** Appends a Roman numeral, for which the slots show nothing. */
    void writeRoman(NumberTemplate newTemplate, String numeral, Bytes out) {
        for (Item item : newTemplate.items()) {
            if (item.keyword() == Keyword.ROMAN) {
                item.casing().append(numeral, out);
            } else if (item.keyword() == Keyword.LITERAL) {
                Utf8.append(item.literal(), out);
            }
        }
    }

    /** A number that does not fit becomes a # in every slot. */
    private void align() {
        int slots = template.integerDigits() + template.shift();
        int point = 0;
        while (point < digits.length() && digits.byteAt(point) != '.') {
            point++;
        }
        unused = Math.max(0, slots - point);
        if (point > slots) {
            digits.clear().appendUtf8("#".repeat(slots) + "." + "#".repeat(places));
            point = slots;
        }
        lastShown = NO_LIMIT;
        if (fill && template.has(Keyword.POINT) && point < digits.length()) {
            lastShown = digits.length() - 1;
            while (digits.byteAt(lastShown) == '0' && lastShown > template.digitsToLastZero() - unused) {
                lastShown--;
            }
        }
    }

    /** Returns false if the digits have run out, which ends the whole text. */
    private boolean writeSlot(Keyword keyword, Bytes out) {
        int index = slot - unused;
        boolean onlyPointShown = lastShown != NO_LIMIT && digits.byteAt(lastShown) == '.';
        // The zero of 0.5 is left out unless the template asks for zeros.
        boolean loneZero = index <= 0 && digits.byteAt(0) == '0' && places > 0 && template.firstZero() == NO_LIMIT;
        if (!signWritten && (index >= 0 || slot == template.firstZero()) && (!loneZero || onlyPointShown)) {
            writeLeadingSign(out);
        }
        afterDigit = false;
        if (index >= digits.length() && (lastShown == NO_LIMIT || keyword == Keyword.ZERO)) {
            return false;
        } else if (index < 0 && slot < template.firstZero()) {
            pad(out);
        } else if (index < 0) {
            writeDigit('0', out);
        } else if (index < digits.length() && digits.byteAt(index) == '.') {
            out.appendByte('.');
        } else if (loneZero && onlyPointShown) {
            out.appendByte('0');
        } else if (loneZero) {
            pad(out);
        } else if (index <= lastShown || keyword == Keyword.ZERO) {
            writeDigit(digits.byteAt(index), out);
        }
        if (isLastSlot(index)) {
            writeTrailingSign(out);
        }
        slot++;
        return true;
    }

    /** PostgreSQL puts a trailing sign after this slot. */
    private boolean isLastSlot(int index) {
        int slots = template.integerDigits() + template.shift() + places + (template.has(Keyword.POINT) ? 1 : 0);
        return slot + 1 == slots && Math.max(0, index + 1) != lastShown;
    }

    private void writeLeadingSign(Bytes out) {
        if (template.has(Keyword.ANCHORED_SIGN)) {
            if (template.hasLeadingSign()) {
                out.appendByte(negative ? '-' : '+');
            }
        } else if (negative) {
            out.appendByte(template.has(Keyword.BRACKETS) ? '<' : '-');
        } else {
            pad(out);
        }
        signWritten = true;
    }

    private void writeTrailingSign(Bytes out) {
        if (template.has(Keyword.ANCHORED_SIGN) && !template.hasLeadingSign()) {
            out.appendByte(negative ? '-' : '+');
        } else if (template.has(Keyword.BRACKETS) && signWritten) {
            writeSign(negative, '>', out);
        }
    }

    private void writeOther(Item item, Bytes out) {
        switch (item.keyword()) {
            case LITERAL -> Utf8.append(item.literal(), out);
            case GROUP -> writeSign(afterDigit, ',', out);
            case CURRENCY -> out.appendByte(' ');
            case MINUS -> writeSign(negative, '-', out);
            case PLUS -> writeSign(!negative, '+', out);
            case PLUS_OR_MINUS -> out.appendByte(negative ? '-' : '+');
            case ORDINAL -> writeOrdinal(item.casing(), out);
            default -> {}
        }
    }

    private void writeOrdinal(Casing casing, Bytes out) {
        int last = digits.length() - 1;
        if (negative || template.has(Keyword.POINT) || digits.byteAt(0) == '#') {
            return;
        }
        if (!Ascii.isDigit(digits.byteAt(last))) {
            throw new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "\"" + digits + "\" is not a number");
        }
        casing.append(
                Numerals.ordinalSuffix(last > 0 ? digits.byteAt(last - 1) - '0' : 0, digits.byteAt(last) - '0'), out);
    }

    private void writeDigit(int digit, Bytes out) {
        out.appendByte(digit);
        afterDigit = true;
    }

    private void writeSign(boolean shown, char sign, Bytes out) {
        if (shown) {
            out.appendByte(sign);
        } else {
            pad(out);
        }
    }

    private void pad(Bytes out) {
        if (!fill) {
            out.appendByte(' ');
        }
    }
}
