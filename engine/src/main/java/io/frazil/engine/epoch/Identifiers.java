package io.frazil.engine.epoch;

import io.frazil.engine.catalog.CatalogState;
import java.util.concurrent.atomic.AtomicLong;

/** Gives out identifiers. Each epoch records how far it has come, so none that was stored is given again. Thread-safe. */
public final class Identifiers {
    /** The identifiers that are to be given next. */
    record Next(long relation, long row) {
        static final Next FIRST = new Next(CatalogState.FIRST_USER_ID, 1);
    }

    private final AtomicLong relation = new AtomicLong();
    private final AtomicLong row = new AtomicLong();

    public long newRelation() {
        return relation.getAndIncrement();
    }

    /** The key of a new row in a table without a primary key. */
    public long newRow() {
        return row.getAndIncrement();
    }

    Next next() {
        return new Next(relation.get(), row.get());
    }

    void restore(Next next) {
        relation.set(next.relation);
        row.set(next.row);
    }
}
