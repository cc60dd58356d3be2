package io.frazil.kafka.cdc;

import io.frazil.core.error.SqlException;
import io.frazil.log.Storage;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The changes of one {@code postgres-cdc} source. Thread-safe. Only the methods that say so wait for the origin. */
public final class Capture {
    private static final Logger LOG = LoggerFactory.getLogger(Capture.class);

    private final CaptureDefinition definition;
    private final CaptureLog log;
    private final Followers followers = new Followers();
    private final Supervisor supervisor;

    /** By table, the offset from which its load will read the log again. */
    private final Map<Long, Long> holds = new ConcurrentHashMap<>();

    /**
     * Opens the log in {@code folder}. It connects to nothing yet.
     *
     * @param onGrowth is run, on any thread, when the log has more durable changes
     */
    public Capture(CaptureDefinition definition, Storage storage, Path folder, Runnable onGrowth) {
        this.definition = definition;
        log = new CaptureLog(storage, folder.resolve("changes"), onGrowth);
        supervisor = new Supervisor(definition, log, followers, new TableChecks(followers, storage, folder));
    }

    public CaptureLog log() {
        return log;
    }

    /** For a new source: makes the publication and the slot, or moves a given slot to the present. It waits. */
    public void establish() {
        try (Origin origin = definition.connect()) {
            Publication publication = new Publication(definition.publication(), origin);
            if (definition.ownsPublication()) {
                publication.create();
            }
            boolean madeSlot = false;
            try {
                long position = definition.ownsSlot()
                        ? origin.createSlot(definition.slot())
                        : origin.advanceSlot(definition.slot());
                madeSlot = definition.ownsSlot();
                try (CaptureLog.Unit first = log.begin(() -> {})) {
                    first.commit(position);
                }
                log.sync();
            } catch (SqlException e) {
                remove(madeSlot, origin);
                throw e;
            }
        }
    }

    /** Reads the slot from now on, once it has been established, unless {@code paused}. All tables must be known. */
    public void run(boolean paused) {
        if (log.position() != 0) {
            supervisor.run(paused);
        }
    }

    /** Logs a table's changes under an identifier that is above zero, and that no other table ever has. */
    public void follow(long id, CapturedTable table) {
        followers.add(id, table);
    }

    /** Stops logging a table's changes. Recovery must not bring the table back. */
    public void unfollow(long id) {
        CapturedTable table = followers.remove(id);
        if (table != null) {
            supervisor.unpublish(table);
        }
    }

    /** Prepares to copy a new table. Call it before the table is {@linkplain #follow followed}. */
    public TableLoad prepareLoad(long id, CapturedTable table) {
        holds.put(id, 0L);
        long from = log.end();
        holds.put(id, from);
        followers.setLoading(id, true);
        return new TableLoad(
                new Followers.Follower(id, table),
                definition,
                log,
                from,
                followers,
                supervisor,
                () -> holds.remove(id));
    }

    /** Marks the origin's present, and returns a position that the log passes once it has all before that. It waits. */
    public long fence() {
        try (Origin origin = definition.connect()) {
            return origin.fence();
        }
    }

    /** What throws once the stream has failed and failed again, so that waiting for it is of no use. */
    public Runnable watch() {
        return supervisor.watch();
    }

    /** What keeps changes from arriving now or, failing that, how a table has changed at the origin. */
    public Optional<String> lastError() {
        return supervisor.lastError();
    }

    /** How many bytes of the origin's log were after the slot's position, when it was last asked. */
    public OptionalLong lag() {
        return supervisor.lag();
    }

    /** Says that recovery will read nothing before an offset. */
    public void checkpointed(long offset) {
        log.trim(holds.values().stream().reduce(offset, Math::min));
    }

    /** Stops, and keeps the files and the slot. */
    public void close() {
        supervisor.close();
        log.close();
    }

    /** Once it is closed, drops what Frazil made at the origin, or logs that it could not. It waits. */
    public void dismantle() {
        if (log.position() == 0 || definition.cleanUp().isEmpty()) {
            return;
        }
        supervisor.awaitEnd();
        try (Origin origin = definition.connect()) {
            remove(definition.ownsSlot(), origin);
        } catch (SqlException e) {
            LOG.warn(
                    "could not clean up after a dropped source: {}; run at the origin: {}",
                    e.getMessage(),
                    String.join("; ", definition.cleanUp()));
        }
    }

    private void remove(boolean slotToo, Origin origin) {
        if (slotToo) {
            origin.dropSlot(definition.slot());
        }
        if (definition.ownsPublication()) {
            new Publication(definition.publication(), origin).drop();
        }
    }
}
