package io.frazil.engine.pipeline;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.plan.Expression;
import io.frazil.engine.catalog.CatalogEntry;
import io.frazil.engine.catalog.RowRules;
import io.frazil.kafka.source.DecodedBatch;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table that takes changes from outside, besides those of transactions. Whoever reads the log that has them calls
 * {@link #take}, after the epoch's transactions.
 */
abstract class FedTableNode extends TableNode {
    /** Records number their rows from here, which the row ids of transactions never reach. */
    private static final long FIRST_ROW_ID = 1L << 47;

    private final Resources resources;
    private final RejectedKeys rejected;
    private final Bytes key = new Bytes();
    private @Nullable IncomingChanges incoming;
    private long rowsNumbered;
    private long now;

    /** Whether this epoch's transaction alters the table, and so writes rows that are no newer than they were. */
    private boolean isRewriting;

    FedTableNode(CatalogEntry entry, NodeState state, Resources resources) {
        super(entry, state, resources);
        this.resources = resources;
        rejected = new RejectedKeys(entry.id(), resources.store());
        rowsNumbered = state.rowsNumbered();
    }

    /** The checks and defaults, as of the current entry. */
    abstract RowRules rules();

    /** The generated columns, as of the current entry. */
    abstract Map<Integer, Expression> expressions();

    /** Applies records in their order. One that the table cannot take is rejected, for the caller to report. */
    public void take(DecodedBatch records, int partition, long time) {
        incoming().apply(records, partition, time, false);
    }

    /** Tries a dead letter's record again. Returns false if it is good, but its row has changed since. */
    public boolean retry(DecodedBatch record, int partition, long firstTime) {
        return incoming().apply(record, partition, firstTime, true);
    }

    public void allReplayed() {
        rejected.clear();
    }

    private IncomingChanges incoming() {
        if (incoming == null) {
            RowAssembler assembler =
                    new RowAssembler(entry, rules(), expressions(), () -> FIRST_ROW_ID + rowsNumbered++, resources);
            incoming = new IncomingChanges(entry, table, assembler, rejected, this::tookIn, resources.allocator());
        }
        return incoming;
    }

    /** Tells of changes that records have made. */
    void tookIn(Batch changes) {
        announce(changes);
    }

    @Override
    final void accept(Batch changes) {
        super.accept(changes);
        for (int row = 0; row < changes.size() && !isRewriting && !rejected.isEmpty(); row++) {
            rejected.changed(table.keyOf(changes, row, key), RejectedKeys.Position.ofTransaction(now), false);
        }
    }

    @Override
    final void beginEpoch(Stamp stamp) {
        now = stamp.time();
        isRewriting = false;
    }

    @Override
    void redefine(CatalogEntry altered) {
        isRewriting = !altered.hasColumnsOf(entry);
        super.redefine(altered);
        closeIncoming();
    }

    @Override
    final void endEpoch() {
        super.endEpoch();
        rejected.table().endEpoch();
    }

    @Override
    NodeState freeze() {
        rejected.table().relation().freeze();
        return super.freeze().withRowsNumbered(rowsNumbered);
    }

    @Override
    void close() {
        closeIncoming();
        rejected.table().close();
        super.close();
    }

    private void closeIncoming() {
        if (incoming != null) {
            incoming.close();
            incoming = null;
        }
    }
}
