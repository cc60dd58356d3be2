package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The part of a sum that words cannot hold: an exact number of any size, and counts of the values that are not finite. */
final class WideSum implements GroupObjects.State {
    private static final int OBJECT_BYTES = 160;

    private BigDecimal finite = BigDecimal.ZERO;
    private long nans;
    private long positiveInfinities;
    private long negativeInfinities;

    void add(BigDecimal value, long weight) {
        finite = finite.add(value.multiply(BigDecimal.valueOf(weight)));
    }

    void add(WideSum other) {
        finite = finite.add(other.finite);
        nans += other.nans;
        positiveInfinities += other.positiveInfinities;
        negativeInfinities += other.negativeInfinities;
    }

    void addNotFinite(double value, long weight) {
        if (Double.isNaN(value)) {
            nans += weight;
        } else if (value > 0) {
            positiveInfinities += weight;
        } else {
            negativeInfinities += weight;
        }
    }

    /** The sum of the finite values. */
    BigDecimal finite() {
        return finite;
    }

    /** The sum of the other values, or 0 if there are none. */
    double notFinite() {
        return (nans == 0 ? 0 : Double.NaN)
                + (positiveInfinities == 0 ? 0 : Double.POSITIVE_INFINITY)
                + (negativeInfinities == 0 ? 0 : Double.NEGATIVE_INFINITY);
    }

    @Override
    public void save(Bytes out) {
        byte[] digits = finite.unscaledValue().toByteArray();
        out.appendVarint(digits.length).append(digits).appendSignedVarint(finite.scale());
        out.appendSignedVarint(nans).appendSignedVarint(positiveInfinities).appendSignedVarint(negativeInfinities);
    }

    @Override
    public void load(ByteReader in) {
        int length = (int) in.readVarint();
        finite = new BigDecimal(new BigInteger(in.array(), in.skip(length), length), (int) in.readSignedVarint());
        nans = in.readSignedVarint();
        positiveInfinities = in.readSignedVarint();
        negativeInfinities = in.readSignedVarint();
    }

    @Override
    public long sizeInBytes() {
        return OBJECT_BYTES
                + (finite.signum() == 0 ? 0L : finite.unscaledValue().bitLength() / Byte.SIZE);
    }
}
