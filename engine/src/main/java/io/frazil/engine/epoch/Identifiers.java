package io.frazil.engine.epoch;

import io.frazil.engine.catalog.CatalogState;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Gives out identifiers. Each epoch records how far it has come, so none that was stored is given again. Thread-safe. */
public final class Identifiers {
    /** The identifiers that are to be given next. */
    record Next(long relation, long row, List<Counters.Position> counters) {
        static final Next FIRST = new Next(CatalogState.FIRST_USER_ID, 1, List.of());
    }

    private final AtomicLong relation = new AtomicLong();
    private final AtomicLong row = new AtomicLong();

    private final Counters counters = new Counters();

    public Counters counters() {
        return counters;
    }

    public long newRelation() {
        return relation.getAndIncrement();
    }

    /** The key of a new row in a table without a primary key. */
    public long newRow() {
        return row.getAndIncrement();
    }

    /** For an epoch, which has only the sequences that have moved. */
    Next sinceLastEpoch() {
        return new Next(relation.get(), row.get(), counters.takeMoved());
    }

    /** For a checkpoint. */
    Next all(CatalogState catalog) {
        return new Next(relation.get(), row.get(), counters.all(catalog));
    }

    void restore(Next next) {
        relation.set(next.relation);
        row.set(next.row);
        counters.restore(next.counters);
    }
}
