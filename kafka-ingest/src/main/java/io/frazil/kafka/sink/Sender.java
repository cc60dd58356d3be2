package io.frazil.kafka.sink;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.thread.Daemons;
import io.frazil.kafka.sink.TopicSinkStatus.State;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A sink's own thread. It sends rounds while there are messages, and tries each until it arrives. */
final class Sender {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
    private static final Duration OUTAGE_DELAY = Duration.ofSeconds(1);

    /** Each try may leave aborted records in the topic. */
    private static final Duration REFUSAL_DELAY = Duration.ofSeconds(15);

    /** How long a round may take to finish at the close, rather than leave its transaction open. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final String topic;
    private final Outbox outbox;
    private final Progress progress;
    private final Destination destination;
    private final Thread thread;

    /** Takes over {@code destination}, and starts the thread. */
    Sender(String topic, Outbox outbox, Progress progress, Destination destination) {
        this.topic = topic;
        this.outbox = outbox;
        this.progress = progress;
        this.destination = destination;
        thread = Daemons.unstarted("kafka-sink-" + topic, this::run);
        thread.setUncaughtExceptionHandler((dead, failure) -> stop(SqlException.from(failure)));
        thread.start();
    }

    /** The error for what no retry can mend. */
    static SqlException stoppage(String reason) {
        return new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, reason)
                .withHint("Drop the sink and create it again.");
    }

    /** Waits for the thread to end, once the progress has been closed. */
    void finish() {
        try {
            if (progress.status().state() == State.RUNNING) {
                thread.join(GRACE.toMillis());
            }
            thread.interrupt();
            thread.join();
        } catch (InterruptedException e) {
            thread.interrupt();
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try (destination) {
            // Even a paused sink settles what a crash left open, while the topic still remembers it.
            if (outbox.page().open() != null) {
                attempt();
            }
            while (progress.awaitWork()) {
                attempt();
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void attempt() throws InterruptedException {
        try {
            boolean wasRetrying = progress.status().state() == State.RETRYING;
            sendRound();
            if (wasRetrying) {
                LOG.info("A sink sends to topic {} again", topic);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            recover(SqlException.from(e));
        }
    }

    private void sendRound() {
        Ledger.Page page = outbox.page();
        Round round = page.open();
        Messages messages;
        if (round == null) {
            int mostBytes = destination.prepare();
            Boundary published = progress.published();
            messages = Messages.read(outbox.spool(), page.sent(), published, Integer.MAX_VALUE, mostBytes);
            round = destination.plan(page.sent().messages(), messages.records().size());
            outbox.open(round, published, progress.status().committed());
        } else {
            messages = Messages.read(outbox.spool(), page.sent(), page.sealed(), round.count(), Long.MAX_VALUE);
        }
        destination.send(round, messages.records());
        outbox.arrived(messages.end());
        progress.sent(messages.end());
    }

    private void recover(SqlException failure) throws InterruptedException {
        if (failure.isBeyondRetry()) {
            stop(failure);
            return;
        }
        if (!failure.getMessage().equals(progress.status().lastError())) {
            LOG.warn("A sink will retry: {}", failure.getMessage());
            LOG.debug("Its failure", failure);
        }
        boolean isOutage = failure.state() == SqlState.UNABLE_TO_CONNECT;
        progress.retrying(failure, isOutage);
        progress.backOff(isOutage ? OUTAGE_DELAY : REFUSAL_DELAY);
    }

    private void stop(SqlException reason) {
        LOG.error("The sink to topic {} has stopped: {}", topic, reason.getMessage(), reason.getCause());
        progress.stopped(reason);
    }
}
