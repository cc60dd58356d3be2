package io.frazil.iceberg.decode;

/** Turns values as Parquet stores them into values of one SQL type. An instance serves one thread. */
@FunctionalInterface
interface Conversion {
    /** For values that are stored as SQL holds them. */
    Conversion NONE = (values, count, data) -> data;

    /**
     * Converts values in place.
     *
     * @param data the array that slices refer to
     * @return the array that they refer to afterwards, which is valid until the next call
     */
    byte[] apply(long[] values, int count, byte[] data);
}
