package io.frazil.functions.format;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Ascii;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.functions.LastParsed;
import io.frazil.functions.Scalar;
import io.frazil.functions.format.NumberTemplate.Item;
import io.frazil.functions.format.NumberTemplate.Keyword;
import java.util.List;

/** {@code to_number}. Each item of the template takes about one character, and keeps it if it is part of a number. */
public final class NumberReader {
    private static final int NO_SIGN = ' ';

    /** A power of ten that PostgreSQL computes has this many significant digits, which shows in the scale after V. */
    private static final int POWER_DIGITS = 16;

    private final LastParsed<NumberTemplate> templates = new LastParsed<>(NumberTemplate::compile);
    private final TextCursor in = new TextCursor();
    private final Decimal number = new Decimal();
    private final Decimal factor = new Decimal();

    /** The sign, and then the digits and point that have been read. */
    private final Bytes read = new Bytes();

    private int digitCount;
    private int places;
    private boolean afterPoint;

    @Scalar(value = "to_number(text, text) -> numeric", doc = "Reads a number by a template such as 9G999D99.")
    public void toNumber(Bytes text, Bytes templateText, Cell out) {
        if (templateText.isEmpty()) {
            out.setNull();
            return;
        }
        NumberTemplate template = templates.get(templateText);
        if (template.has(Keyword.EXPONENT) || template.has(Keyword.ROMAN)) {
            String keyword = template.has(Keyword.EXPONENT) ? "EEEE" : "RN";
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "\"" + keyword + "\" not supported for input");
        }
        in.reset(text);
        read.clear().appendByte(NO_SIGN);
        digitCount = 0;
        places = 0;
        afterPoint = false;
        List<Item> items = template.items();
        for (int i = 0; i < items.size() && !in.atEnd(); i++) {
            readItem(items.get(i).keyword(), template);
        }
        number.parse(read.array(), 0, read.length() - (afterPoint && places == 0 ? 1 : 0));
        if (number.signum() != 0 && number.integerDigits() > template.integerDigits() + template.shift()) {
            number.fit(SqlType.numeric(template.integerDigits() + template.shift() + places, places));
        }
        if (template.has(Keyword.SHIFT)) {
            number.multiply(factor.set(1, template.shift()).round(Math.max(POWER_DIGITS, template.shift())));
        }
        number.write(out.startBytes());
    }

    private void readItem(Keyword keyword, NumberTemplate template) {
        switch (keyword) {
            case NINE, ZERO, POINT -> readSlot(keyword, template);
            case GROUP -> {
                if (!template.has(Keyword.FILL)) {
                    in.take(',');
                }
            }
            case CURRENCY -> skipOther();
            case ORDINAL -> {
                if (!template.has(Keyword.POINT)) {
                    skipOther();
                    skipOther();
                }
            }
            case MINUS, PLUS, PLUS_OR_MINUS -> {
                if (isSign(in.peek())
                        && in.peek() != (keyword == Keyword.MINUS ? '+' : keyword == Keyword.PLUS ? '-' : 0)) {
                    takeSign();
                } else {
                    skipOther();
                }
            }
            case LITERAL -> in.skipCharacter();
            default -> {}
        }
    }

    private void readSlot(Keyword keyword, NumberTemplate template) {
        in.take(' ');
        if (!hasSign() && keyword != Keyword.POINT && digitCount == 0) {
            if (isSign(in.peek())) {
                takeSign();
            } else if (template.has(Keyword.BRACKETS) && in.take('<')) {
                read.array()[0] = '-';
            }
        }
        int next = in.peek();
        boolean point = next == '.' && template.has(Keyword.POINT) && !afterPoint;
        if (Ascii.isDigit(next) && afterPoint && places == template.fractionDigits()) {
            in.skipCharacter();
            return;
        }
        if (Ascii.isDigit(next) || point) {
            read.appendByte(next);
            digitCount += point ? 0 : 1;
            places += afterPoint ? 1 : 0;
            afterPoint |= point;
            in.skipCharacter();
            if (!hasSign() && digitCount > 0 && template.has(Keyword.ANCHORED_SIGN) && isSign(in.peek())) {
                takeSign();
            }
        } else if (!hasSign()
                && digitCount > 0
                && isSign(next)
                && (template.placesMinus() || template.has(Keyword.PLUS))) {
            takeSign();
        } else {
            in.skipCharacter();
        }
    }

    private boolean hasSign() {
        return read.byteAt(0) != NO_SIGN;
    }

    private void takeSign() {
        read.array()[0] = (byte) in.peek();
        in.skipCharacter();
    }

    /** Skips a character, unless it could be part of a number. */
    private void skipOther() {
        if ("0123456789.,+-".indexOf(in.peek()) < 0) {
            in.skipCharacter();
        }
    }

    private static boolean isSign(int character) {
        return character == '-' || character == '+';
    }
}
