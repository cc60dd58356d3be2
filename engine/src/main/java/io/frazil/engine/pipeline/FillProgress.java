package io.frazil.engine.pipeline;

import io.frazil.engine.catalog.CatalogEntry;
import java.util.concurrent.atomic.AtomicLong;

/** How far the filling of a view or sink has come. The filling thread writes it, and any thread may read it. */
public final class FillProgress {
    private final CatalogEntry entry;
    private final AtomicLong rowsRead = new AtomicLong();
    private volatile long rowsExpected;
    private volatile boolean catchingUp;

    FillProgress(CatalogEntry entry) {
        this.entry = entry;
    }

    public CatalogEntry entry() {
        return entry;
    }

    /** How many of the rows that its inputs had at the start it has read. */
    public long rowsRead() {
        return rowsRead.get();
    }

    /** How many rows its inputs had. For a source it is the number of offsets, which may be more. */
    public long rowsExpected() {
        return rowsExpected;
    }

    /** Whether it has read them all, and is applying the changes that came meanwhile. */
    public boolean isCatchingUp() {
        return catchingUp;
    }

    void expect(long rows) {
        rowsExpected = rows;
    }

    void read(long rows) {
        rowsRead.addAndGet(rows);
    }

    void startCatchingUp() {
        catchingUp = true;
    }
}
