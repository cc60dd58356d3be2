package io.frazil.kafka.cdc;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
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

    private volatile boolean wasAskedToEstablish;
    private volatile boolean closed;

    /**
     * Opens the log in {@code folder}. It connects to nothing yet.
     *
     * @param onGrowth is run, on any thread, when the log has more durable changes
     */
    public Capture(CaptureDefinition definition, Storage storage, Path folder, Runnable onGrowth) {
        this.definition = definition;
        log = new CaptureLog(storage, folder.resolve("changes"), onGrowth);
        supervisor = new Supervisor(
                definition,
                log,
                followers,
                new TableChecks(followers, storage, folder),
                new UnwantedTables(followers, storage, folder));
    }

    public CaptureLog log() {
        return log;
    }

    /**
     * For a new source: makes the publication and the slot, or moves a given slot to the present. It waits. If it fails, it
     * removes what it has made, or says how to.
     */
    public void establish() {
        wasAskedToEstablish = true;
        CaptureDefinition made = definition.owning(false, false);
        CaptureDefinition requested = made;
        try (Origin origin = definition.connect()) {
            requested = definition.owning(false, true);
            if (definition.ownsPublication()) {
                new Publication(definition.publication(), origin).create();
            }
            made = requested;
            requested = definition;
            long position = definition.ownsSlot()
                    ? origin.createSlot(definition.slot())
                    : origin.advanceSlot(definition.slot());
            made = requested;
            startLogAt(position);
        } catch (RuntimeException e) {
            SqlException failure = SqlException.from(e);
            // A request whose answer was lost may have been carried out. One that was refused may name another's slot.
            CaptureDefinition left = failure.state() == SqlState.CONNECTION_FAILURE ? requested : made;
            throw remove(left) ? failure : failure.withHint(advice(left));
        }
    }

    private void startLogAt(long position) {
        try (CaptureLog.Unit first = log.begin(() -> {})) {
            first.commit(position);
        }
        log.sync();
        if (closed) {
            throw new SqlException(SqlState.QUERY_CANCELED, "the creation of the source was cancelled");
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
        closed = true;
        supervisor.close();
        log.close();
    }

    /** Once it is closed, drops what Frazil made at the origin, or logs that it could not. It waits. */
    public void dismantle() {
        if (log.position() != 0) {
            if (!definition.cleanUp().isEmpty()) {
                supervisor.awaitEnd();
                remove(definition);
            }
        } else if (!wasAskedToEstablish) {
            // A crash cut its creation short. What has a name that the user chose may be someone else's.
            CaptureDefinition surelyOwn = definition.owningWhatItNamed();
            if (remove(surelyOwn) && !surelyOwn.equals(definition)) {
                LOG.warn("the creation of a source was cut short. {}", advice(definition));
            }
        }
    }

    /** Drops what {@code made} owns, over a new connection, and returns whether it could. If not, it logs what is left. */
    private static boolean remove(CaptureDefinition made) {
        if (made.cleanUp().isEmpty()) {
            return true;
        }
        try (Origin origin = made.connect()) {
            if (made.ownsSlot()) {
                origin.dropSlot(made.slot());
            }
            if (made.ownsPublication()) {
                new Publication(made.publication(), origin).drop();
            }
            return true;
        } catch (SqlException e) {
            LOG.warn("could not clean up after a source ({}). {}", e.getMessage(), advice(made));
            return false;
        }
    }

    private static String advice(CaptureDefinition made) {
        return "To remove what may be left at the origin, run " + String.join("; ", made.cleanUp()) + " there.";
    }
}
