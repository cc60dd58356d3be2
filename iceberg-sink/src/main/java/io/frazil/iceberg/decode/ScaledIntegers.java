package io.frazil.iceberg.decode;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.value.Decimal;

/** Numerics that are stored as integers. */
final class ScaledIntegers implements Conversion {
    private final int scale;
    private final Decimal decimal = new Decimal();
    private final Bytes out = new Bytes();

    ScaledIntegers(int scale) {
        this.scale = scale;
    }

    int scale() {
        return scale;
    }

    @Override
    public byte[] apply(long[] values, int count, byte[] data) {
        out.clear();
        for (int i = 0; i < count; i++) {
            values[i] = Conversions.append(decimal.set(values[i], scale), out);
        }
        return out.array();
    }
}
