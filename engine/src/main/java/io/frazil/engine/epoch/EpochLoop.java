package io.frazil.engine.epoch;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.thread.Daemons;
import io.frazil.engine.catalog.CatalogState;
import io.frazil.engine.catalog.StoredJson;
import io.frazil.engine.pipeline.Moment;
import io.frazil.engine.pipeline.Pipeline;
import io.frazil.engine.pipeline.Resources;
import io.frazil.engine.worker.WorkerPool;
import io.frazil.kafka.source.Offsets;
import io.frazil.log.SegmentedLog;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * The one thread that changes the database. Other threads hand it commits and wait, so its queue is bounded by the
 * number of sessions. It starts an epoch as soon as there is work, and otherwise sleeps.
 */
public final class EpochLoop implements AutoCloseable {
    /** Rows that age out one after another are taken together, so that time alone costs at most 100 fsyncs a second. */
    private static final long LEAST_TICK_MICROS = MILLISECONDS.toMicros(10);
    /** How often to look again at what gives no signal: a full sink, and a clock that may be set. */
    private static final long POLL_NANOS = MILLISECONDS.toNanos(200);

    private final Thread thread = new Thread(this::run, "frazil-epoch-loop");
    private final ExecutorService background =
            Executors.newCachedThreadPool(task -> Daemons.unstarted("frazil-epoch-helper", task));
    private final CommitQueue commits = new CommitQueue(thread, this::checkRunning);
    private final Queue<Runnable> betweenEpochs = new ConcurrentLinkedQueue<>();
    private final InputSizer sizer = new InputSizer();
    private final Pace pace = new Pace();
    private final Clock clock;
    private final WorkerPool workers;
    private final Timeline timeline;
    private final Pipeline pipeline;
    private final Checkpoints checkpoints;
    private final Moments moments;
    private final CompletableFuture<Void> failed;
    private volatile boolean stopping;

    /**
     * Recovers the database and starts the loop.
     *
     * @param onFatal hears of a failure that stops the loop, and should end the process
     * @param onRecovered may work on the database before any sink has started
     */
    public EpochLoop(
            Resources resources,
            SegmentedLog journal,
            StoredJson json,
            Clock clock,
            Duration checkpointInterval,
            Consumer<Throwable> onFatal,
            Consumer<Prelude> onRecovered) {
        this.clock = clock;
        workers = resources.workers();
        timeline = new Timeline(resources, journal, json, background, this::wake);
        pipeline = timeline.pipeline();
        checkpoints = new Checkpoints(
                resources.store(),
                journal,
                timeline.checkpointPosition(),
                json,
                checkpointInterval,
                background,
                pace,
                this::releaseStoredRuns);
        runPrelude(onRecovered);
        // The first epoch rolls back unfinished CREATEs, drops temporary tables, and moves now() to the present before
        // anyone reads.
        CatalogState recovered = timeline.catalog();
        moments = new Moments(timeline.advance(
                now(),
                List.of(),
                Map.of(),
                recovered.without(recovered.hidden()).withoutSchemas(CatalogState::isTemporary)));
        pipeline.publishChanges(timeline.stamp());
        if (pipeline.hasDroppedHolder()) {
            // Its table is free for a new sink only afterwards. A lake that is down must not hold up the start.
            checkpoint().completeOnTimeout(null, 5, SECONDS).join();
        }
        failed = resources.store().failed();
        var unused = failed.thenRun(this::stop);
        thread.setUncaughtExceptionHandler((ignored, failure) -> {
            onFatal.accept(failure);
            failed.complete(null);
        });
        thread.start();
    }

    private void runPrelude(Consumer<Prelude> work) {
        try {
            work.accept(new Prelude(timeline, this::now));
        } catch (RuntimeException e) {
            pipeline.close();
            background.shutdown();
            throw e;
        }
    }

    public Moments moments() {
        return moments;
    }

    public Pace pace() {
        return pace;
    }

    public Identifiers identifiers() {
        return timeline.identifiers();
    }

    /** The clock's time, in microseconds since 1970. */
    public long now() {
        Instant instant = clock.instant();
        return SECONDS.toMicros(instant.getEpochSecond()) + instant.getNano() / 1000;
    }

    /** Submits a commit, and {@linkplain PendingCommit#await waits} for it. */
    public void commit(Commit commit, Cancellation cancellation) {
        submit(commit).await(cancellation);
    }

    /** Queues a commit for an epoch. */
    public PendingCommit submit(Commit commit) {
        PendingCommit pending = commits.add(commit);
        wake();
        return pending;
    }

    /** Runs a quick task on the loop's thread, between two epochs, with the moment that the first of them ended at. */
    public <T> T betweenEpochs(BiFunction<Pipeline, Moment, T> task) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Cancellation whileRunning = this::checkRunning;
        return whileRunning.await(result.completeAsync(() -> task.apply(pipeline, moments.last()), this::schedule));
    }

    /** Keeps records from a table, from the next epoch until the result is run. */
    public Runnable holdInput(long table) {
        return pipeline.inputs().hold(table);
    }

    /** Returns once recovery would start from the newest epoch or a later one. */
    public void awaitCheckpoint(Cancellation cancellation) {
        cancellation.await(betweenEpochs((pipeline, last) -> checkpoint()));
    }

    /** Returns once the last epoch's moment has been taken anew, with what topics retain by now. */
    public void renewMoment() {
        betweenEpochs((pipeline, last) -> {
            moments.publish(timeline.moment());
            return pipeline;
        });
    }

    private void schedule(Runnable task) {
        betweenEpochs.add(task);
        wake();
    }

    /** A moment keeps the runs that the store had not written when it was taken, so an idle one is taken anew. */
    private void releaseStoredRuns() {
        schedule(() -> moments.publish(timeline.moment()));
    }

    private void wake() {
        LockSupport.unpark(thread);
    }

    private void checkRunning() {
        if (stopping) {
            throw Moments.shuttingDown();
        }
    }

    private void run() {
        while (!stopping) {
            for (Runnable task = betweenEpochs.poll(); task != null; task = betweenEpochs.poll()) {
                task.run();
            }
            Set<Long> blocked = pipeline.inputs().blocked();
            boolean worked = runEpoch(blocked);
            if (pipeline.hasNewSnapshot()) {
                moments.publish(timeline.moment());
                worked = true;
            }
            if (checkpoints.nanosUntilDue() <= 0 || commits.awaitsCheckpoint()) {
                stepTowardsCheckpoint();
                worked = true;
            }
            // Waiting inside an epoch may have used up a wake-up, so sleep only after a turn that did nothing.
            if (!worked && betweenEpochs.isEmpty()) {
                boolean polls = !blocked.isEmpty() || tickTime(blocked) != Long.MAX_VALUE;
                long untilTick = polls ? Math.min(POLL_NANOS, nanosUntil(tickTime(blocked))) : Long.MAX_VALUE;
                LockSupport.parkNanos(Math.min(untilTick, checkpoints.nanosUntilDue()));
            }
        }
    }

    private long tickTime(Set<Long> blocked) {
        return Math.max(pipeline.inputs().dueTime(blocked), timeline.stamp().time() + LEAST_TICK_MICROS);
    }

    private long nanosUntil(long time) {
        return MICROSECONDS.toNanos(time - Math.min(time, now()));
    }

    /** Runs an epoch if there is a reason to, and returns whether anything was done. */
    private boolean runEpoch(Set<Long> blocked) {
        commits.gather();
        Admission admission = new Admission(moments.last(), pipeline);
        List<PendingCommit> admitted = new ArrayList<>();
        boolean tookCommits = commits.admit(admission, admitted, blocked, sizer.bytes());
        long now = now();
        Map<Long, Offsets> ends = pipeline.inputs().next(sizer.bytes(), blocked, now);
        if (admitted.isEmpty() && ends.isEmpty() && tickTime(blocked) > now) {
            pace.caughtUp();
            return tookCommits;
        }
        long began = pace.epochBegins();
        workers.rightOfWay().epochBegins();
        moments.publish(timeline.advance(now, admission.writes(), ends, admission.catalog()));
        workers.rightOfWay().epochEnds();
        pipeline.publishChanges(timeline.stamp());
        pace.epochPublished(began);
        if (!pipeline.inputs().hasLeftRecords(ends.keySet())) {
            pace.caughtUp();
        }
        workers.observeEpoch(timeline.computeNanos());
        if (!ends.isEmpty()) {
            sizer.observe(timeline.computeNanos());
        }
        commits.answer(admitted, pipeline.hasDroppedHolder());
        return true;
    }

    private void stepTowardsCheckpoint() {
        if (checkpoints.writeAhead(pipeline)) {
            checkpoint(() -> {});
        }
    }

    private void checkpoint(Runnable alsoAfterwards) {
        Runnable answers = commits.takeCheckpointAnswers();
        Runnable afterwards = () -> {
            answers.run();
            alsoAfterwards.run();
        };
        checkpoints.take(
                timeline.stamp(), timeline.catalog(), identifiers().all(timeline.catalog()), pipeline, afterwards);
    }

    private CompletableFuture<Void> checkpoint() {
        CompletableFuture<Void> done = new CompletableFuture<>();
        checkpoint(() -> done.complete(null));
        return done;
    }

    private void stop() {
        stopping = true;
        wake();
    }

    /** Stops the loop. Unless it or the store has failed, a last checkpoint leaves the next start nothing to replay. */
    @Override
    public void close() {
        stop();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SqlException(SqlState.ADMIN_SHUTDOWN, "interrupted while shutting down", e);
        }
        try {
            if (!failed.isDone()) {
                CompletableFuture.anyOf(checkpoint(), failed).join();
            }
        } finally {
            moments.close();
            pipeline.close();
            background.shutdown();
        }
    }
}
