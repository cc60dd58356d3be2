package io.frazil.iceberg.decode;

import java.util.Arrays;

/** Small integers, stored as runs of one value and runs of packed bits. Levels and dictionary indexes are. */
final class RunDecoder {
    private final PageCursor in;
    private final int width;
    private final long mask;
    private int left;
    private boolean packed;
    private int repeated;
    private long bit;

    RunDecoder(PageCursor in, int width) {
        this.in = in;
        this.width = width;
        mask = (1L << width) - 1;
    }

    /** A decoder of the numbers up to {@code greatest}. */
    static RunDecoder upTo(int greatest, PageCursor in) {
        return new RunDecoder(in, Integer.SIZE - Integer.numberOfLeadingZeros(greatest));
    }

    /** Moves past the next {@code count} numbers if a single run says that they all are {@code value}. */
    boolean skipIfAll(int value, int count) {
        if (left == 0) {
            startRun();
        }
        if (packed || repeated != value || left < count) {
            return false;
        }
        left -= count;
        return true;
    }

    void read(int[] target, int count) {
        for (int done = 0; done < count; ) {
            if (left == 0) {
                startRun();
            }
            int end = done + Math.min(left, count - done);
            if (packed) {
                unpack(target, done, end);
            } else {
                Arrays.fill(target, done, end, repeated);
            }
            left -= end - done;
            done = end;
        }
    }

    private void unpack(int[] target, int from, int to) {
        byte[] page = in.page();
        long at = bit;
        for (int i = from; i < to; i++, at += width) {
            target[i] = (int) ((PageCursor.longAt(page, (int) (at >>> 3)) >>> (at & 7)) & mask);
        }
        bit = at;
    }

    private void startRun() {
        long header = in.readVarint() & 0xffffffffL;
        long count = header >>> 1;
        packed = (header & 1) == 1;
        if (packed) {
            // A writer may leave out the unused end of its last run.
            long bytes = Math.min(count * width, in.remaining());
            bit = (long) Byte.SIZE * in.take(bytes);
            count = width == 0 ? count * Byte.SIZE : bytes * Byte.SIZE / width;
        } else {
            repeated = (int) (PageCursor.intAt(in.page(), in.take((width + 7) / Byte.SIZE)) & mask);
        }
        left = (int) Math.min(count, Integer.MAX_VALUE);
    }
}
