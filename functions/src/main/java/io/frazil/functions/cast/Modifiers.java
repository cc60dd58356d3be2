package io.frazil.functions.cast;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Characters;
import io.frazil.core.value.Decimal;
import io.frazil.core.value.Utf8;
import io.frazil.functions.CallSite;
import io.frazil.functions.Scalar;

/** Fits a value to the precision, scale or length of the call's result type. */
public final class Modifiers {
    private final SqlType target;

    public Modifiers(CallSite site) {
        target = site.resultType();
    }

    @Scalar(value = "$relabel(any) -> any", total = true)
    public static void relabel(Cell value, Cell out) {
        out.set(value);
    }

    @Scalar("$fit(numeric) -> numeric")
    public void fitNumeric(Decimal value, Decimal out) {
        out.set(value).fit(target);
    }

    /** An assignment may cut off only spaces. */
    @Scalar("$fit(varchar) -> varchar")
    public void fitVarchar(Bytes value, Bytes out) {
        truncateVarchar(value, out);
        for (int i = out.length(); i < value.length(); i++) {
            if (value.byteAt(i) != ' ') {
                throw new SqlException(SqlState.STRING_DATA_RIGHT_TRUNCATION, "value too long for type " + target);
            }
        }
    }

    @Scalar("$fit(bpchar) -> bpchar")
    public void fitPadded(Bytes value, Bytes out) {
        fitVarchar(value, out);
        Characters.pad(out, target.precision());
    }

    @Scalar(value = "$truncate(bpchar) -> bpchar", total = true)
    public void truncatePadded(Bytes value, Bytes out) {
        truncateVarchar(value, out);
        Characters.pad(out, target.precision());
    }

    @Scalar(value = "$truncate(varchar) -> varchar", total = true)
    public void truncateVarchar(Bytes value, Bytes out) {
        int length = value.length();
        int end = length <= target.precision() ? length : Utf8.skip(value.array(), 0, length, target.precision());
        out.append(value.array(), 0, end);
    }
}
