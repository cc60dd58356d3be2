package io.frazil.executor.eventtime;

import io.frazil.core.batch.Batch;
import io.frazil.executor.aggregate.Summaries;

/**
 * Which <em>piece</em> each row of a batch is added to. A piece is a group of accumulators that sums up some rows in
 * memory before they are merged into state. Pieces are numbered from 1.
 */
final class PieceRouting {
    /** How many pieces an operator gathers before it stores them. */
    static final int MOST_PIECES = 8192;

    /** The group of accumulators that no piece has. A row that is routed there is left out. */
    static final int SPARE = 0;

    private int[] pieceOfRow = {};
    private long[] weights = {};

    /** Each of the batch's rows must then be routed. */
    void begin(Batch changes) {
        if (changes.size() > weights.length) {
            weights = new long[Math.max(changes.size(), 2 * weights.length)];
            pieceOfRow = new int[weights.length];
        }
    }

    void route(Batch changes, int row, int piece) {
        pieceOfRow[row] = piece;
        weights[row] = piece == SPARE ? 0 : changes.weight(row);
    }

    void addTo(Summaries summaries, Batch changes) {
        summaries.add(changes, pieceOfRow, weights);
    }
}
