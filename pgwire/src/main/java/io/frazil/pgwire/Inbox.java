package io.frazil.pgwire;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The bounded queue between a network thread and the one worker that may drain it at a time. Thread-safe.
 *
 * <p>An Execute is held back until the next message has come, because the session must know whether that is a Sync. No
 * client can be waiting for it: replies are owed only at a Sync or Flush.
 */
final class Inbox {
    private static final int PAUSE_BYTES = 1 << 20;
    private static final int MESSAGE_OVERHEAD_BYTES = 64;

    private final Consumer<Boolean> setReading;
    private final Deque<Message> messages = new ArrayDeque<>();
    private long bytes;
    private boolean paused;
    private boolean claimed;
    private boolean closed;
    private boolean awaited;

    Inbox(Consumer<Boolean> setReading) {
        this.setReading = setReading;
    }

    synchronized void add(Message message) {
        if (!closed) {
            messages.add(message);
            bytes += message.size() + MESSAGE_OVERHEAD_BYTES;
            regulate();
            if (awaited) {
                notifyAll();
            }
        }
    }

    /** Whether there is work and no worker. If so, the caller must have {@link #drainTo} called. */
    synchronized boolean claim() {
        if (claimed || !(closed || hasNext())) {
            return false;
        }
        claimed = true;
        return true;
    }

    /**
     * Hands over messages until none is left, then gives up the claim and returns true. Returns false, and keeps the
     * claim for good, once this inbox is closed or {@code consumer} returns false.
     */
    boolean drainTo(Predicate<Message> consumer) {
        while (true) {
            Message message;
            synchronized (this) {
                if (closed) {
                    return false;
                }
                message = next();
                if (message == null) {
                    claimed = false;
                    return true;
                }
            }
            if (!consumer.test(message)) {
                return false;
            }
        }
    }

    /**
     * Offers up to {@code limit} messages to {@code attempt}. If it takes all there are, this gives up the claim and returns
     * true. Otherwise the message that it declined stays first, and the claim stands. Only the network thread calls it.
     */
    synchronized boolean offerTo(Predicate<Message> attempt, int limit) {
        for (int offered = 0; !closed && hasNext(); offered++) {
            Message message = requireNonNull(next());
            if (offered == limit || !attempt.test(message)) {
                putBack(message);
                return false;
            }
        }
        claimed = closed;
        return !closed;
    }

    /** Takes the next message for the worker that is answering an earlier one, or gives null if none comes in time. */
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    synchronized @Nullable Message poll(long millis) {
        awaited = true;
        try {
            if (!closed && !hasNext()) {
                wait(millis);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            close();
        } finally {
            awaited = false;
        }
        if (closed) {
            throw new SqlException(SqlState.CONNECTION_FAILURE, "the connection to the client was lost");
        }
        return next();
    }

    /** Makes a message the next one. */
    synchronized void putBack(Message message) {
        messages.addFirst(message);
        bytes += message.size() + MESSAGE_OVERHEAD_BYTES;
    }

    /** Drops what is queued and all that comes later. Returns whether the inbox was open. */
    synchronized boolean close() {
        boolean wasOpen = !closed;
        closed = true;
        messages.clear();
        notifyAll();
        return wasOpen;
    }

    private @Nullable Message next() {
        if (!hasNext()) {
            return null;
        }
        Message message = messages.remove();
        if (!messages.isEmpty() && messages.element().type() == MessageType.SYNC) {
            message.markLastBeforeSync();
        }
        bytes -= message.size() + MESSAGE_OVERHEAD_BYTES;
        regulate();
        return message;
    }

    private boolean hasNext() {
        return messages.size() > 1 || (!messages.isEmpty() && messages.element().type() != MessageType.EXECUTE);
    }

    private void regulate() {
        boolean full = bytes > (paused ? PAUSE_BYTES / 2 : PAUSE_BYTES) && hasNext();
        if (full != paused) {
            paused = full;
            setReading.accept(!full);
        }
    }
}
