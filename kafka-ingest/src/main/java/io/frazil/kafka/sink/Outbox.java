package io.frazil.kafka.sink;

import io.frazil.kafka.source.Offsets;
import io.frazil.log.Storage;
import io.frazil.log.spool.Spool;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sink's spool and its ledger, made durable in the right order. Thread-safe. The epoch loop appends to the spool
 * without this lock, which is held over fsyncs.
 */
final class Outbox implements AutoCloseable {
    private static final long TRIM_BYTES = 8L << 20;

    private final Ledger ledger;
    private final Spool spool;
    private long trimmed;
    private boolean closed;

    /** Recovers the files in {@code folder}, without what is not sealed. */
    Outbox(Storage storage, Path folder) {
        ledger = new Ledger(storage, folder.resolve("ledger"));
        try {
            spool = new Spool(
                    storage, folder.resolve("spool"), ledger.page().sealed().position());
        } catch (RuntimeException e) {
            ledger.close();
            throw e;
        }
    }

    Spool spool() {
        return spool;
    }

    synchronized Ledger.Page page() {
        return ledger.page();
    }

    /** Makes the messages up to a published boundary durable. */
    synchronized void seal(Boundary published, Map<Long, Offsets> offsets) {
        if (!closed) {
            seal(published, ledger.page().open(), offsets);
        }
    }

    /** Seals the spool and makes a round of it durable, which may be sent from then on. */
    synchronized void open(Round round, Boundary published, Map<Long, Offsets> offsets) {
        seal(published, round, offsets);
    }

    /** Notes that the open round has arrived. If that is lost, the round is settled once more. */
    synchronized void arrived(Place sent) {
        ledger.write(new Ledger.Page(
                ledger.page().sealed(), sent, null, ledger.page().offsets()));
        if (sent.position() - trimmed >= TRIM_BYTES) {
            syncAndTrim();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try (ledger) {
            spool.close();
        }
    }

    private void seal(Boundary published, @Nullable Round open, Map<Long, Offsets> offsets) {
        Boundary sealed = ledger.page().sealed();
        if (published.messages() > sealed.messages()) {
            spool.sync();
            sealed = published;
        }
        ledger.write(new Ledger.Page(sealed, ledger.page().sent(), open, offsets));
        syncAndTrim();
    }

    private void syncAndTrim() {
        ledger.sync();
        trimmed = ledger.page().sent().position();
        spool.trim(trimmed);
    }
}
