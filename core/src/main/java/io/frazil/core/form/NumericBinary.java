package io.frazil.core.form;

import static io.frazil.core.form.BinaryForms.malformed;
import static io.frazil.core.form.BinaryForms.takeNumber;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Digits;

/**
 * A {@code numeric} on the wire: the number of groups of four digits, the power of 10,000 of the first, the sign, the
 * scale and then the groups, each in two bytes.
 */
final class NumericBinary implements BinaryForms.Layout {
    private static final int GROUP = 4;
    private static final int POSITIVE = 0;
    private static final int NEGATIVE = 0x4000;
    private static final int NAN = 0xc000;
    private static final int POSITIVE_INFINITY = 0xd000;
    private static final int NEGATIVE_INFINITY = 0xf000;

    private final SqlType type;
    private final Decimal number = new Decimal();
    private final Bytes digits = new Bytes();

    NumericBinary(SqlType type) {
        this.type = type;
    }

    @Override
    public void send(Cell value, Bytes out) {
        int sign = number.read(value.bytes()).signum();
        if (!number.isFinite() || sign == 0) {
            int marker = sign == 0 ? POSITIVE : number.isNaN() ? NAN : sign < 0 ? NEGATIVE_INFINITY : POSITIVE_INFINITY;
            out.appendInt(0).appendShort(marker).appendShort(number.scale());
            return;
        }
        int weight = Math.floorDiv(number.integerDigits() - 1, GROUP);
        Digits.appendPadded(0, (weight + 1) * GROUP - number.integerDigits(), digits.clear());
        number.appendDigits(digits);
        int end = digits.length();
        while (digits.byteAt(end - 1) == '0') {
            end--;
        }
        int groups = (end + GROUP - 1) / GROUP;
        out.appendShort(groups)
                .appendShort(weight)
                .appendShort(sign < 0 ? NEGATIVE : POSITIVE)
                .appendShort(number.scale());
        for (int start = 0; start < end; start += GROUP) {
            int group = 0;
            for (int at = start; at < start + GROUP; at++) {
                group = group * 10 + (at < end ? digits.byteAt(at) - '0' : 0);
            }
            out.appendShort(group);
        }
    }

    @Override
    public void receive(ByteReader in, Cell out) {
        int groups = (int) takeNumber(in, 2) & 0xffff;
        long weight = takeNumber(in, 2);
        int sign = (int) takeNumber(in, 2) & 0xffff;
        long scale = takeNumber(in, 2);
        if (scale < 0 || scale > Decimal.MAX_SCALE) {
            throw malformed("invalid scale in external \"numeric\" value");
        }
        digits.clear().appendByte(sign == NEGATIVE ? '-' : '+').appendByte('0');
        for (int i = 0; i < groups; i++) {
            long group = takeNumber(in, 2);
            if (group < 0 || group > 9999) {
                throw malformed("invalid digit in external \"numeric\" value");
            }
            Digits.appendPadded(group, GROUP, digits);
        }
        switch (sign) {
            case NAN -> number.setNaN();
            case POSITIVE_INFINITY -> number.setInfinity(1);
            case NEGATIVE_INFINITY -> number.setInfinity(-1);
            case POSITIVE, NEGATIVE -> readDigits((weight + 1 - groups) * GROUP, (int) scale);
            default -> throw malformed("invalid sign in external \"numeric\" value");
        }
        number.fit(type).write(out.startBytes());
    }

    /** Digits beyond the scale are dropped. */
    private void readDigits(long exponent, int scale) {
        long hidden = Math.max(0, -exponent - scale);
        digits.truncate((int) Math.max(2, digits.length() - hidden));
        Digits.append(exponent + hidden, digits.appendByte('e'));
        number.parse(digits.array(), 0, digits.length()).truncate(scale);
    }
}
