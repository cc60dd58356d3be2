package io.frazil.iceberg.files;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Waits for another server so that a silent one holds up neither a cancellation nor a shutdown. Iceberg's interfaces have
 * no room for a statement's cancellation, so it goes with the thread.
 */
public final class RemoteWait {
    private static final long POLL_MILLIS = 50;
    private static final ThreadLocal<Runnable> CHECK_CANCELLED = ThreadLocal.withInitial(() -> () -> {});

    private RemoteWait() {}

    /** Does work whose waits run {@code checkCancelled} often, and end when it throws. */
    public static <T extends @Nullable Object> T cancellable(Runnable checkCancelled, Supplier<T> work) {
        Runnable outer = CHECK_CANCELLED.get();
        CHECK_CANCELLED.set(checkCancelled);
        try {
            return work.get();
        } finally {
            CHECK_CANCELLED.set(outer);
        }
    }

    /** The outcome of a request. If the wait is cancelled or interrupted, the request may still take effect. */
    public static <T> T await(Future<T> request) throws ExecutionException {
        try {
            while (true) {
                try {
                    return request.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    CHECK_CANCELLED.get().run();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for the lake");
        } finally {
            request.cancel(true);
        }
    }
}
