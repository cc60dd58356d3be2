package io.frazil.iceberg.decode;

/** The values of one page that are not null, in order. */
@FunctionalInterface
interface ValueDecoder {
    /**
     * Reads the next values: integers sign-extended, floats as their bits, and all else as slices.
     *
     * @return the array that slices refer to, which is valid until the next call
     */
    byte[] read(long[] values, int count);
}
