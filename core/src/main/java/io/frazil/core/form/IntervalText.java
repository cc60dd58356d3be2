package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.DateUnit;
import io.frazil.core.value.Digits;
import io.frazil.core.value.Interval;
import io.frazil.core.value.Utf8;

/** Intervals, as in {@code 1 year 2 mons -3 days +04:05:06}. */
final class IntervalText implements TextForm {
    private final int precision;
    private final Interval interval = new Interval();
    private boolean anyPart;
    private boolean afterNegative;

    IntervalText(SqlType type) {
        precision = type.precision();
    }

    @Override
    public void format(Cell value, Bytes out) {
        interval.read(value.bytes());
        anyPart = false;
        afterNegative = false;
        appendPart(interval.months() / 12, " year", out);
        appendPart(interval.months() % 12, " mon", out);
        appendPart(interval.days(), " day", out);
        if (!anyPart || interval.micros() != 0) {
            startPart(interval.micros() < 0, out);
            DateTimeText.appendTime(interval.micros(), out);
        }
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        Utf8.validate(text, offset, length);
        IntervalParser.parse(Utf8.decode(text, offset, length), DateUnit.YEAR, DateUnit.SECOND)
                .round(precision)
                .write(out.startBytes());
    }

    private void appendPart(long count, String unit, Bytes out) {
        if (count != 0) {
            startPart(count < 0, out);
            Digits.append(Math.abs(count), out);
            out.appendUtf8(unit);
            if (count != 1) {
                out.appendByte('s');
            }
        }
    }

    private void startPart(boolean negative, Bytes out) {
        if (anyPart) {
            out.appendByte(' ');
        }
        if (negative || afterNegative) {
            out.appendByte(negative ? '-' : '+');
        }
        anyPart = true;
        afterNegative = negative;
    }
}
