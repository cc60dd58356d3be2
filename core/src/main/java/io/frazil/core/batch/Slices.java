package io.frazil.core.batch;

/** Ranges of an array of bytes, each packed into a long, so that many values can be handed over in two arrays. */
public final class Slices {
    private Slices() {}

    public static long of(int start, int length) {
        return ((long) start << Integer.SIZE) | length;
    }

    public static int start(long slice) {
        return (int) (slice >>> Integer.SIZE);
    }

    public static int length(long slice) {
        return (int) slice;
    }
}
