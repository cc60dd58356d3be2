package io.frazil.executor.sort;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Sort;
import io.frazil.executor.state.KeyEncoder;

/** Finds where a presorted input stops mattering: after the rows that are needed, and those that tie with the last. */
final class Cutoff {
    private final KeyEncoder leading;
    private final Bytes lastNeeded = new Bytes();
    private final Bytes key = new Bytes();
    private long missingRows;
    private boolean reached;

    Cutoff(Sort node, long rowsNeeded) {
        leading = KeyEncoder.ordering(node.types(), node.order().subList(0, node.presorted()));
        missingRows = rowsNeeded;
    }

    /** Passes over the next batch, and returns how many of its rows still matter. */
    int rowsBefore(Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            if (missingRows > 0) {
                missingRows -= rows.weight(row);
                if (missingRows <= 0) {
                    leading.write(rows, row, lastNeeded);
                }
            } else if (!leading.write(rows, row, key.clear()).contentEquals(lastNeeded)) {
                reached = true;
                return row;
            }
        }
        return rows.size();
    }

    boolean isReached() {
        return reached;
    }
}
