package io.frazil.executor.state;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.bytes.IntList;
import java.util.Arrays;

/**
 * Blocks of bytes in pages. A block is named by its <em>place</em>, a long that packs page, offset and length, and
 * never moves. Freed blocks are chained by size class and used again; a large block has a page to itself.
 */
final class Arena {
    /** The place of the block of no bytes, which need not be allocated or freed. */
    static final long EMPTY = 0;

    private static final int LENGTH_BITS = 16;
    private static final int OFFSET_BITS = 18;
    private static final int WHOLE_PAGE = (1 << LENGTH_BITS) - 1;
    private static final int LARGEST_SHARED_BLOCK = 1 << 13;
    private static final int LARGEST_PAGE = 1 << OFFSET_BITS;
    private static final int FIRST_PAGE = 256;
    private static final byte[] NO_BYTES = {};

    private final IntList vacantPages = new IntList();
    private byte[][] pages = {NO_BYTES};
    private int pageCount = 1;
    /** For each block size, in longs, a free block whose first bytes hold the place of the next. */
    private long[] freeBlocks = {};

    private int openPage;
    private int openPageUsed;
    private long pageBytes;

    static int offset(long place) {
        return (int) (place >>> LENGTH_BITS) & (LARGEST_PAGE - 1);
    }

    byte[] page(long place) {
        return pages[pageNumber(place)];
    }

    int length(long place) {
        int length = (int) place & WHOLE_PAGE;
        return length == WHOLE_PAGE ? page(place).length : length;
    }

    ByteReader read(long place, ByteReader reader) {
        return reader.reset(page(place), offset(place), length(place));
    }

    long store(byte[] source, int offset, int length) {
        long place = allocate(length);
        System.arraycopy(source, offset, page(place), offset(place), length);
        return place;
    }

    long allocate(int length) {
        if (length == 0) {
            return EMPTY;
        }
        if (length > LARGEST_SHARED_BLOCK) {
            return place(addPage(length), 0, WHOLE_PAGE);
        }
        int size = blockSize(length);
        int sizeClass = size / Long.BYTES;
        if (sizeClass < freeBlocks.length && freeBlocks[sizeClass] != EMPTY) {
            long reused = freeBlocks[sizeClass];
            freeBlocks[sizeClass] = Bytes.longAt(page(reused), offset(reused));
            return place(pageNumber(reused), offset(reused), length);
        }
        if (size > pages[openPage].length - openPageUsed) {
            openPage = addPage(Math.min(LARGEST_PAGE, Math.max(FIRST_PAGE + size, 2 * pages[openPage].length)));
            openPageUsed = 0;
        }
        long place = place(openPage, openPageUsed, length);
        openPageUsed += size;
        return place;
    }

    void free(long place) {
        int length = length(place);
        if (length > LARGEST_SHARED_BLOCK) {
            pages[pageNumber(place)] = NO_BYTES;
            vacantPages.add(pageNumber(place));
            pageBytes -= length;
        } else if (length > 0) {
            int sizeClass = blockSize(length) / Long.BYTES;
            if (sizeClass >= freeBlocks.length) {
                freeBlocks = Arrays.copyOf(freeBlocks, sizeClass + 1);
            }
            Bytes.putLong(page(place), offset(place), freeBlocks[sizeClass]);
            freeBlocks[sizeClass] = place;
        }
    }

    long memoryBytes() {
        return pageBytes;
    }

    /** Rounds up to whole longs, and to one of eight sizes between a power of two and the next. */
    private static int blockSize(int length) {
        int step = Math.max(Long.BYTES, Integer.highestOneBit(length) >> 3);
        return (length + step - 1) & -step;
    }

    private static long place(int page, int offset, int length) {
        return ((((long) page << OFFSET_BITS) | offset) << LENGTH_BITS) | length;
    }

    private static int pageNumber(long place) {
        return (int) (place >>> (OFFSET_BITS + LENGTH_BITS));
    }

    private int addPage(int length) {
        int number = vacantPages.isEmpty() ? pageCount++ : vacantPages.removeLast();
        if (number == pages.length) {
            pages = Arrays.copyOf(pages, 2 * number);
        }
        pages[number] = new byte[length];
        pageBytes += length;
        return number;
    }
}
