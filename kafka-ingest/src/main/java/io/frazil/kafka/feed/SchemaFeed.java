package io.frazil.kafka.feed;

import io.frazil.core.error.SqlException;
import io.frazil.core.thread.Daemons;
import io.frazil.kafka.decode.EntryFeed;
import io.frazil.kafka.decode.EntrySource;
import io.frazil.kafka.format.Registry;
import io.frazil.kafka.format.WriterSchemas;
import io.frazil.kafka.format.registry.SchemaStore;
import io.frazil.kafka.source.Offsets;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A feed whose records name schemas in a registry. It shows a record only once its schemas are on the local disk, or the
 * registry has denied them. Epochs and recovery therefore never need the registry, and an outage only holds records back.
 */
final class SchemaFeed implements EntryFeed {
    private static final Logger LOG = LoggerFactory.getLogger(SchemaFeed.class);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private final EntryFeed records;
    private final SchemaStore store;
    private final Thread thread;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile Runnable listener = () -> {};
    private volatile Offsets settled;
    private volatile @Nullable SqlException failure;

    /** Until recovery has ended, it is not known which records have been judged already. */
    private boolean started;

    private boolean paused;
    private boolean urgent;
    private boolean hasWork = true;

    /** Completed by the next round that has yet to begin. */
    private CompletableFuture<Void> nextRound = new CompletableFuture<>();

    /** Starts to follow {@code records}, which it closes in the end. */
    SchemaFeed(EntryFeed records, Offsets start, Registry registry, SchemaStore store, boolean readsKeys) {
        this.records = records;
        this.store = store;
        settled = start;
        thread = Daemons.unstarted("source-schemas", () -> fetchUntilClosed(registry, readsKeys));
        records.onGrowth(this::noteGrowth);
        thread.start();
    }

    @Override
    public Offsets durableEnds() {
        return settled;
    }

    @Override
    public Offsets knownEnds() {
        return records.knownEnds();
    }

    @Override
    public Optional<SqlException> stoppage() {
        return records.stoppage().or(() -> Optional.ofNullable(failure));
    }

    @Override
    public void onGrowth(Runnable newListener) {
        listener = newListener;
    }

    /** Recovery reads past what is settled here: those records were settled before the restart. */
    @Override
    public long endAfter(int partition, long from, long bytes) {
        long end = records.endAfter(partition, from, bytes);
        long limit = settled.offset(partition);
        return from < limit ? Math.min(end, limit) : end;
    }

    /** Tries the registry at once if records wait for it, and throws if it is still down. */
    @Override
    public Offsets flushEnds() {
        Offsets ends = records.flushEnds();
        if (!settled.covers(ends)) {
            CompletableFuture.anyOf(urgeRound(), stopped).join();
            SqlException reason = failure;
            if (reason != null) {
                throw reason;
            }
        }
        return ends;
    }

    @Override
    public void applied(Offsets offsets) {
        records.applied(offsets);
        synchronized (this) {
            if (!started) {
                started = true;
                settled = offsets;
                notifyAll();
            }
        }
    }

    @Override
    public synchronized void setPaused(boolean nowPaused) {
        paused = nowPaused;
        records.setPaused(paused || failure != null);
    }

    @Override
    public Retained retained() {
        return records.retained();
    }

    @Override
    public void checkpointed(Offsets offsets) {
        records.checkpointed(offsets);
    }

    @Override
    public Optional<String> lastError() {
        return Optional.ofNullable(failure).map(SqlException::getMessage).or(records::lastError);
    }

    @Override
    public Optional<String> lastLoss() {
        return records.lastLoss();
    }

    @Override
    public EntrySource newEntries() {
        return records.newEntries();
    }

    @Override
    public WriterSchemas schemas() {
        return store;
    }

    boolean isClosed() {
        return stopped.isDone();
    }

    @Override
    public void close() {
        thread.interrupt();
        stopped.join();
        records.close();
    }

    private synchronized void noteGrowth() {
        hasWork = true;
        notifyAll();
    }

    /** Asks for a round that does not wait out the delay after a failure, and returns its end. */
    private synchronized CompletableFuture<Void> urgeRound() {
        urgent = true;
        noteGrowth();
        return nextRound;
    }

    private void fetchUntilClosed(Registry registry, boolean readsKeys) {
        try (SchemaFetcher fetcher = new SchemaFetcher(records, registry, store, readsKeys)) {
            while (!Thread.currentThread().isInterrupted()) {
                CompletableFuture<Void> round = awaitWork();
                publish(fetcher.advance(settled));
                round.complete(null);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } finally {
            stopped.complete(null);
        }
    }

    private synchronized CompletableFuture<Void> awaitWork() throws InterruptedException {
        long retryAt = System.nanoTime() + RETRY_DELAY.toNanos();
        while (failure != null && !urgent && retryAt - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, retryAt - System.nanoTime());
        }
        while (!started || (failure == null && !hasWork)) {
            wait();
        }
        hasWork = false;
        urgent = false;
        CompletableFuture<Void> round = nextRound;
        nextRound = new CompletableFuture<>();
        return round;
    }

    private void publish(SchemaFetcher.Round round) {
        SqlException reason = round.failure();
        if (reason != null && failure == null && !Thread.currentThread().isInterrupted()) {
            LOG.warn("{}", reason.getMessage());
        }
        boolean grew = !round.settled().equals(settled);
        synchronized (this) {
            boolean changed = (reason == null) != (failure == null);
            settled = round.settled();
            failure = reason;
            hasWork |= grew;
            if (changed) {
                setPaused(paused);
            }
        }
        if (grew) {
            listener.run();
        }
    }
}
