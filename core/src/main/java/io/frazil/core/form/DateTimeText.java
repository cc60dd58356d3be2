package io.frazil.core.form;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Dates;
import io.frazil.core.value.Digits;
import io.frazil.core.value.Timestamps;
import io.frazil.core.value.Utf8;
import io.frazil.core.value.ZoneConverter;
import java.time.ZoneId;

/** Dates, times and timestamps. */
final class DateTimeText implements TextForm {
    private final TypeKind kind;
    private final int precision;
    private final ZoneConverter zone;
    private final IsoScanner iso = new IsoScanner();

    DateTimeText(SqlType type, ZoneId zone) {
        this.kind = type.kind();
        this.precision = type.precision();
        this.zone = new ZoneConverter(zone);
    }

    /** Appends hours, minutes, seconds and any fraction, without a sign. */
    static void appendTime(long micros, Bytes out) {
        Digits.appendPadded(Math.abs(micros / Timestamps.MICROS_PER_HOUR), 2, out);
        long rest = Math.abs(micros % Timestamps.MICROS_PER_HOUR);
        Digits.appendPadded(rest / Timestamps.MICROS_PER_MINUTE, 2, out.appendByte(':'));
        Digits.appendPadded(rest / Timestamps.MICROS_PER_SECOND % 60, 2, out.appendByte(':'));
        long fraction = rest % Timestamps.MICROS_PER_SECOND;
        if (fraction != 0) {
            Digits.appendPadded(fraction, Timestamps.MAX_PRECISION, out.appendByte('.'));
            while (out.byteAt(out.length() - 1) == '0') {
                out.truncate(out.length() - 1);
            }
        }
    }

    @Override
    public void format(Cell cell, Bytes out) {
        long value = cell.getLong();
        if (kind == TypeKind.TIME) {
            appendTime(value, out);
            return;
        }
        if (!Timestamps.isFinite(value)) {
            out.appendUtf8(value < 0 ? "-infinity" : "infinity");
            return;
        }
        long local = kind == TypeKind.TIMESTAMPTZ ? zone.toLocal(value) : value;
        long date = kind == TypeKind.DATE ? value : Timestamps.date(local);
        int year = Dates.year(date);
        Digits.appendPadded(year > 0 ? year : 1 - year, 4, out);
        Digits.appendPadded(Dates.month(date), 2, out.appendByte('-'));
        Digits.appendPadded(Dates.dayOfMonth(date), 2, out.appendByte('-'));
        if (kind != TypeKind.DATE) {
            appendTime(Timestamps.time(local), out.appendByte(' '));
        }
        if (kind == TypeKind.TIMESTAMPTZ) {
            appendOffset(zone.offsetAt(value), out);
        }
        if (year <= 0) {
            out.appendUtf8(" BC");
        }
    }

    @Override
    public void parse(byte[] text, int offset, int length, Cell out) {
        long value;
        if (kind != TypeKind.TIME && iso.scan(text, offset, offset + length)) {
            value = kind == TypeKind.DATE ? iso.date() : kind == TypeKind.TIMESTAMP ? iso.local() : iso.instant(zone);
            if (iso.fractionDigits() <= precision) {
                out.setLong(value);
                return;
            }
        } else {
            Utf8.validate(text, offset, length);
            value = DateTimeParser.parse(Utf8.decode(text, offset, length), kind, zone);
        }
        out.setLong(
                kind == TypeKind.TIME ? Timestamps.roundMicros(value, precision) : Timestamps.round(value, precision));
    }

    private static void appendOffset(int secondsEast, Bytes out) {
        int seconds = Math.abs(secondsEast);
        Digits.appendPadded(seconds / 3600, 2, out.appendByte(secondsEast < 0 ? '-' : '+'));
        if (seconds % 3600 != 0) {
            Digits.appendPadded(seconds / 60 % 60, 2, out.appendByte(':'));
        }
        if (seconds % 60 != 0) {
            Digits.appendPadded(seconds % 60, 2, out.appendByte(':'));
        }
    }
}
