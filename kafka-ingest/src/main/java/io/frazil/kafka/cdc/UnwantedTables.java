package io.frazil.kafka.cdc;

import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import io.frazil.log.Storage;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The origin's tables that have been dropped here and have yet to leave the publication. Their OIDs are kept in a file,
 * since the publication may also hold tables that another source or the user put there. Any thread adds to them, and
 * one removes them.
 */
final class UnwantedTables {
    private static final Logger LOG = LoggerFactory.getLogger(UnwantedTables.class);
    private static final int VERSION = 1;
    private static final int CALLS_SKIPPED_AFTER_FAILURE = 5;

    private final Followers followers;
    private final Storage storage;
    private final Path file;
    private final Set<Long> oids = new LinkedHashSet<>();
    private int callsToSkip;
    private boolean isFailing;

    UnwantedTables(Followers followers, Storage storage, Path folder) {
        this.followers = followers;
        this.storage = storage;
        file = folder.resolve("unwanted");
        ByteBuffer stored = ByteBuffer.wrap(storage.readFile(file, VERSION).orElse(new byte[0]));
        while (stored.hasRemaining()) {
            oids.add(stored.getLong());
        }
    }

    synchronized void add(CapturedTable table) {
        if (oids.add(table.oid())) {
            save();
        }
    }

    /** Takes one out, unless it is captured again. If that fails, it is tried again a few calls later. */
    void removeOneFrom(Publication publication) {
        if (callsToSkip > 0) {
            callsToSkip--;
            return;
        }
        Long oid = nextInTurn();
        if (oid == null) {
            return;
        }
        try {
            publication.remove(oid);
            forget(oid);
            isFailing = false;
        } catch (SqlException e) {
            if (!isFailing) {
                LOG.warn("a dropped table has yet to leave publication {}: {}", publication.name(), e.getMessage());
            }
            isFailing = true;
            callsToSkip = CALLS_SKIPPED_AFTER_FAILURE;
        }
    }

    /** The result goes to the back, so that a table which stays locked holds up no other. */
    private synchronized @Nullable Long nextInTurn() {
        if (oids.removeIf(followers::captures)) {
            save();
        }
        Long oid = oids.stream().findFirst().orElse(null);
        if (oid != null) {
            oids.remove(oid);
            oids.add(oid);
        }
        return oid;
    }

    private synchronized void forget(long oid) {
        oids.remove(oid);
        save();
    }

    private void save() {
        Bytes content = new Bytes();
        oids.forEach(content::appendLong);
        storage.writeFile(file, VERSION, content.toArray());
    }
}
