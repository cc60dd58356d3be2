package io.frazil.kafka.cdc;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.thread.Daemons;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The thread that keeps a capture's stream running, and watches the origin over a connection of its own. When that
 * connection breaks it ends the stream too: an origin that is shutting down waits for its streams.
 */
final class Supervisor {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
    private static final long POLL_NANOS = SECONDS.toNanos(1);
    private static final int POLLS_PER_TABLE_CHECK = 5;
    private static final long END_WAIT_SECONDS = 10;

    private final CaptureDefinition definition;
    private final CaptureLog log;
    private final Followers followers;
    private final TableChecks tables;
    private final UnwantedTables unwanted;
    private final Thread thread = Daemons.unstarted("frazil-cdc", this::supervise);
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final AtomicLong failures = new AtomicLong();

    /** Held to change the publication. */
    private final Lock publishing = new ReentrantLock();

    private volatile boolean started;
    private volatile boolean paused;
    private volatile boolean closed;
    private volatile @Nullable SqlException failure;
    private volatile @Nullable String drift;
    private volatile long lag = -1;

    Supervisor(
            CaptureDefinition definition,
            CaptureLog log,
            Followers followers,
            TableChecks tables,
            UnwantedTables unwanted) {
        this.unwanted = unwanted;
        this.tables = tables;
        this.definition = definition;
        this.log = log;
        this.followers = followers;
    }

    synchronized void run(boolean nowPaused) {
        paused = nowPaused;
        if (!started && !closed) {
            started = true;
            thread.start();
        }
    }

    private void supervise() {
        try {
            while (!closed) {
                try (Origin origin = definition.connect()) {
                    attend(origin);
                } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
                    failed(SqlException.from(e));
                    LockSupport.parkNanos(POLL_NANOS);
                }
            }
        } finally {
            ended.complete(null);
        }
    }

    private void failed(SqlException now) {
        SqlException before = failure;
        if (!closed && (before == null || !String.valueOf(before.getMessage()).equals(now.getMessage()))) {
            LOG.warn("slot {} cannot be read: {}", definition.slot(), now.getMessage());
        }
        failure = now;
        failures.incrementAndGet();
    }

    /** Returns when the source is closed, paused or resumed, or a secret has changed. */
    private void attend(Origin origin) {
        boolean wasPaused = paused;
        long revision = definition.options().revision();
        check(origin);
        try (ChangeStream stream = wasPaused
                ? null
                : new ChangeStream(definition, new TransactionWriter(log, followers, () -> check(origin)))) {
            long lastPosition = log.position();
            long lastFence = 0;
            for (int poll = 1;
                    !closed && paused == wasPaused && definition.options().revision() == revision;
                    poll++) {
                LockSupport.parkNanos(POLL_NANOS);
                Slot slot = poll % POLLS_PER_TABLE_CHECK == 0 ? check(origin) : checkSlot(origin);
                trimPublication(origin);
                long position = log.position();
                if (stream == null) {
                    failure = null;
                    continue;
                }
                stream.check();
                if (position > lastPosition || (slot.isActive() && slot.newest() <= position)) {
                    failure = null;
                }
                // The origin sends nothing of other tables' transactions, so only a fence lets the slot pass them.
                if (position == lastPosition && position >= lastFence && slot.newest() > position) {
                    lastFence = origin.fence();
                }
                lastPosition = position;
            }
        }
    }

    private Slot checkSlot(Origin origin) {
        long before = log.position();
        Slot slot = origin.slot(definition.slot()).orElseThrow(() -> Slot.gap(definition.slot(), "has been dropped"));
        slot.checkContinues(before, log.position());
        lag = Math.max(0, slot.newest() - slot.confirmed());
        return slot;
    }

    /** Throws if going on would leave any table without changes that the origin has made. */
    private Slot check(Origin origin) {
        Slot slot = checkSlot(origin);
        Publication publication = new Publication(definition.publication(), origin);
        publication.exists(true);
        drift = tables.run(publication).orElse(null);
        return slot;
    }

    /** Has the origin send the changes of a table that is followed. It waits. */
    void publish(CapturedTable table) {
        publishing.lock();
        try (Origin origin = definition.connect()) {
            check(origin);
            Publication publication = new Publication(definition.publication(), origin);
            if (!publication.has(table) && definition.mayPublish()) {
                publication.add(table);
            }
            if (!publication.has(table)) {
                throw publication.lacks(table).withHint("Add it with ALTER PUBLICATION at the origin.");
            }
        } finally {
            publishing.unlock();
        }
    }

    /** Takes a table from a publication that Frazil made, soon, unless it is followed by then. */
    void unpublish(CapturedTable table) {
        if (definition.ownsPublication()) {
            unwanted.add(table);
        }
    }

    private void trimPublication(Origin origin) {
        if (publishing.tryLock()) {
            try {
                unwanted.removeOneFrom(new Publication(definition.publication(), origin));
            } finally {
                publishing.unlock();
            }
        }
    }

    /** The first failure may be that of a connection which broke earlier, so only a second one counts. */
    Runnable watch() {
        long before = failures.get();
        return () -> {
            SqlException last = failure;
            if (closed) {
                throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the source has been dropped");
            }
            if (paused) {
                throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the source is paused")
                        .withHint("Resume it with ALTER SOURCE.");
            }
            if (last != null && failures.get() >= before + 2) {
                throw last;
            }
        };
    }

    Optional<String> lastError() {
        return Optional.ofNullable(failure).map(SqlException::getMessage).or(() -> Optional.ofNullable(drift));
    }

    OptionalLong lag() {
        long bytes = lag;
        return bytes < 0 ? OptionalLong.empty() : OptionalLong.of(bytes);
    }

    synchronized void close() {
        closed = true;
        LockSupport.unpark(thread);
        if (!started) {
            ended.complete(null);
        }
    }

    /** Waits a while for the thread to have let go of the slot. */
    void awaitEnd() {
        ended.completeOnTimeout(null, END_WAIT_SECONDS, SECONDS).join();
    }
}
