package io.frazil.functions.aggregate;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;

/**
 * Estimates how many distinct hashes it holds, with a standard error of about 0.5%.
 *
 * <p>It is a Flajolet-Martin sketch with a count in place of each bit, so that hashes can be taken back. A hash falls in
 * one cell: a uniformly chosen row, and a column that is half as likely as the one before it. Only cells in use are kept,
 * and their number grows with the logarithm of the number of hashes. The estimate is the number of hashes that would be
 * expected to use that many cells.
 */
final class CountingSketch implements GroupObjects.State {
    private static final int ROW_BITS = 14;
    private static final int ROWS = 1 << ROW_BITS;
    private static final int COLUMNS = Long.SIZE - ROW_BITS;
    private static final int FIRST_CAPACITY = 4;
    private static final int OBJECT_BYTES = 64;

    /** An open-addressed table of cell numbers, none of which is 0. A cell keeps its slot when its count returns to 0. */
    private int[] cells = new int[FIRST_CAPACITY];

    private long[] counts = new long[FIRST_CAPACITY];
    private int filledSlots;
    private int cellsInUse;

    void add(long hash, long weight) {
        int column = 1 + Math.min(COLUMNS - 1, Long.numberOfLeadingZeros(hash));
        addToCell(column * ROWS + (int) (hash & (ROWS - 1)), weight);
    }

    /** Solves for the number of hashes by Newton's method, which rises to it because the expectation is concave. */
    long estimate() {
        double hashes = cellsInUse;
        double step;
        do {
            double expected = 0;
            double slope = 0;
            double chance = Math.scalb(1.0 / ROWS, -COLUMNS);
            double used = -StrictMath.expm1(-hashes * chance);
            for (int column = COLUMNS; column > 0; column--) {
                expected += ROWS * used;
                slope += ROWS * chance * (1 - used);
                chance *= 2;
                used *= 2 - used;
            }
            step = (cellsInUse - expected) / slope;
            hashes += step;
        } while (step > 1e-6 * hashes);
        return Math.round(hashes);
    }

    private void addToCell(int cell, long weight) {
        if (4 * (filledSlots + 1) > 3 * cells.length) {
            rebuild();
        }
        int slot = (cell * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(cells.length - 1);
        while (cells[slot] != cell && cells[slot] != 0) {
            slot = (slot + 1) & (cells.length - 1);
        }
        filledSlots += cells[slot] == 0 ? 1 : 0;
        cells[slot] = cell;
        cellsInUse -= counts[slot] == 0 ? 0 : 1;
        counts[slot] += weight;
        cellsInUse += counts[slot] == 0 ? 0 : 1;
    }

    private void rebuild() {
        int[] oldCells = cells;
        long[] oldCounts = counts;
        clear(cellsInUse);
        for (int slot = 0; slot < oldCells.length; slot++) {
            if (oldCounts[slot] != 0) {
                addToCell(oldCells[slot], oldCounts[slot]);
            }
        }
    }

    private void clear(int expectedCells) {
        int capacity = FIRST_CAPACITY * Integer.highestOneBit(expectedCells + 1);
        cells = new int[capacity];
        counts = new long[capacity];
        filledSlots = 0;
        cellsInUse = 0;
    }

    @Override
    public void save(Bytes out) {
        out.appendVarint(cellsInUse);
        for (int slot = 0; slot < cells.length; slot++) {
            if (counts[slot] != 0) {
                out.appendVarint(cells[slot]).appendSignedVarint(counts[slot]);
            }
        }
    }

    @Override
    public void load(ByteReader in) {
        int saved = (int) in.readVarint();
        clear(saved);
        for (int i = 0; i < saved; i++) {
            addToCell((int) in.readVarint(), in.readSignedVarint());
        }
    }

    @Override
    public long sizeInBytes() {
        return OBJECT_BYTES + (long) cells.length * (Integer.BYTES + Long.BYTES);
    }
}
