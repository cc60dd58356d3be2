package io.frazil.iceberg.decode;

/**
 * Integers that are stored as differences. Each block has its least difference, and miniblocks that pack what each
 * difference has more than that.
 */
final class DeltaDecoder {
    private final PageCursor in;
    private final boolean narrow;
    private final int miniblocks;
    private final int miniblockSize;
    private final long total;
    private long last;
    private boolean begun;
    private long leastDelta;
    private int widths;
    private int miniblock;
    private int width;
    private int left;
    private long bit;

    /** With {@code narrow}, sums wrap around at 32 bits. */
    DeltaDecoder(PageCursor in, boolean narrow) {
        this.in = in;
        this.narrow = narrow;
        int blockSize = Math.toIntExact(in.readVarint());
        miniblocks = Math.toIntExact(in.readVarint());
        if (miniblocks <= 0 || blockSize < miniblocks) {
            throw new IllegalArgumentException("a block of differences has no values");
        }
        miniblockSize = blockSize / miniblocks;
        total = in.readVarint();
        last = in.readSignedVarint();
        miniblock = miniblocks;
    }

    /** A decoder of the 32-bit integers at the cursor, which moves past them all. */
    static DeltaDecoder splitOff(PageCursor in) {
        int start = in.take(0);
        DeltaDecoder measure = new DeltaDecoder(in, true);
        for (long passed = 1; passed < measure.total; passed += measure.miniblockSize) {
            measure.startMiniblock();
        }
        return new DeltaDecoder(new PageCursor(in.page(), start, in.take(0)), true);
    }

    void read(long[] values, int count) {
        int done = 0;
        if (!begun && count > 0) {
            begun = true;
            values[done++] = last;
        }
        while (done < count) {
            if (left == 0) {
                startMiniblock();
            }
            int end = done + Math.min(left, count - done);
            unpack(values, done, end);
            left -= end - done;
            done = end;
        }
        for (int i = 0; narrow && i < count; i++) {
            values[i] = (int) values[i];
        }
    }

    private void unpack(long[] values, int from, int to) {
        byte[] page = in.page();
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        long sum = last;
        long at = bit;
        for (int i = from; i < to; i++, at += width) {
            int index = (int) (at >>> 3);
            int shift = (int) (at & 7);
            long packed = PageCursor.longAt(page, index) >>> shift;
            if (shift + width > Long.SIZE) {
                packed |= (long) page[index + Long.BYTES] << (Long.SIZE - shift);
            }
            sum += leastDelta + (packed & mask);
            values[i] = sum;
        }
        last = sum;
        bit = at;
    }

    private void startMiniblock() {
        if (miniblock == miniblocks) {
            leastDelta = in.readSignedVarint();
            widths = in.take(miniblocks);
            miniblock = 0;
        }
        width = in.page()[widths + miniblock++] & 0xff;
        bit = (long) Byte.SIZE * in.take((long) miniblockSize * width / Byte.SIZE);
        left = miniblockSize;
    }
}
