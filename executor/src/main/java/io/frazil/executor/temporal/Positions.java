package io.frazil.executor.temporal;

import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;

/** Turns words into positions, and positions into keys. */
final class Positions {
    /** After every row, even one at infinity. */
    static final long END = Long.MAX_VALUE;

    static final long START = Long.MIN_VALUE;

    private Positions() {}

    static boolean isFloat(SqlType type) {
        return type.kind() == TypeKind.FLOAT4 || type.kind() == TypeKind.FLOAT8;
    }

    static long of(long word, boolean isFloat) {
        if (!isFloat) {
            return Math.min(word, END - 1);
        }
        // Adding zero makes -0 into 0, and the conversion gives every NaN the bits that sort last.
        long bits = Double.doubleToLongBits(Double.longBitsToDouble(word) + 0.0);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
}
