package io.frazil.functions;

import io.frazil.core.value.Cell;

/** Gives no rows when an argument is null, so that the iterator within never sees one. */
final class StrictSetIterator implements SetIterator {
    private final SetIterator rows;
    private boolean started;

    StrictSetIterator(SetIterator rows) {
        this.rows = rows;
    }

    @Override
    public void start(Cell[] arguments) {
        started = false;
        for (Cell argument : arguments) {
            if (argument.isNull()) {
                return;
            }
        }
        rows.start(arguments);
        started = true;
    }

    @Override
    public boolean next(Cell out) {
        return started && rows.next(out);
    }
}
