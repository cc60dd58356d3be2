package io.frazil.server.console;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import io.frazil.server.http.HttpPort;
import io.frazil.server.http.Request;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The answer to one request, and the threads that make its events. They are never interrupted, since that would close
 * files of the engine's, and never write to the socket, since they could then not be stopped. Thread-safe.
 */
final class EventStream implements AutoCloseable {
    private static final Duration HEARTBEAT = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofMillis(50);
    private static final int MOST_WAITING = 8;

    /** Stands in the queue for the end of a thread, and is not sent. */
    private static final Event FINISHED = new Event.Rows(List.of());

    private final BlockingQueue<Event> waiting = new ArrayBlockingQueue<>(MOST_WAITING);
    private final List<Worker> workers = new CopyOnWriteArrayList<>();
    private final AtomicInteger running = new AtomicInteger();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile boolean abandoned;

    private record Worker(Thread thread, ConsoleSession session) {}

    /** Runs {@code work} on a thread of its own, and then closes its session. */
    void start(ConsoleSession session, Runnable work) {
        Runnable task = () -> {
            try (session) {
                work.run();
            } finally {
                running.decrementAndGet();
                send(FINISHED);
            }
        };
        Thread thread = new Thread(null, task, "console", HttpPort.STACK_BYTES);
        thread.setDaemon(true);
        running.incrementAndGet();
        workers.add(new Worker(thread, session));
        thread.start();
    }

    /** Waits while the client is behind. Once it is given up on, the event is dropped. */
    void send(Event event) {
        try {
            boolean taken = false;
            while (!taken && !abandoned) {
                taken = waiting.offer(event, PATIENCE.toMillis(), MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Writes events until all threads have ended. Throws if the client goes first, or is given up on. */
    @SuppressWarnings("ReferenceEquality") // The marker is told from an equal event by its identity.
    void answer(Request request) throws IOException {
        OutputStream body = request.stream(HTTP_OK, "application/x-ndjson");
        try {
            while (running.get() > 0 || !waiting.isEmpty()) {
                Event event = waiting.poll(HEARTBEAT.toMillis(), MILLISECONDS);
                if (abandoned) {
                    throw new IOException("the session was ended");
                }
                if (event != null && event != FINISHED) {
                    body.write(Json.write(event));
                }
                body.write('\n');
                if (waiting.isEmpty()) {
                    body.flush();
                }
                if (isStopped()) {
                    stop(); // A session forgets a cancellation that comes just before its statement.
                }
            }
        } catch (InterruptedException e) {
            throw (IOException) new InterruptedIOException("the server is stopping").initCause(e);
        }
    }

    /** Cancels the statements that are running, and lets no other begin. What they report is still sent. */
    void stop() {
        stopped.countDown();
        workers.forEach(worker -> worker.session().cancel());
    }

    boolean isStopped() {
        return stopped.getCount() == 0;
    }

    /** Waits that long, or until the stream is stopped. */
    void pause(Duration time) {
        var unused = Uninterruptibles.awaitUninterruptibly(stopped, time);
    }

    /** Stops, and cuts the connection rather than wait for the client to read. */
    void abandon() {
        abandoned = true;
        stop();
    }

    /** Returns once every session is closed. */
    @Override
    public void close() {
        for (Worker worker : workers) {
            while (worker.thread().isAlive()) {
                abandon();
                Uninterruptibles.joinUninterruptibly(worker.thread(), PATIENCE);
            }
        }
    }
}
