package io.frazil.engine.epoch;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.frazil.core.error.SqlException;
import io.frazil.core.thread.Daemons;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Says whether a statement is still wanted. */
@FunctionalInterface
public interface Cancellation {
    Cancellation NEVER = () -> {};

    /** Throws if the statement has been cancelled or has run out of time. */
    void check();

    /**
     * Does work that waits for another server, on a thread of its own, and waits for it for as long as the statement is
     * wanted. The work must end by itself, and may do so after the statement has.
     */
    default <T> T awaitRemote(Supplier<T> work) {
        return await(CompletableFuture.supplyAsync(work, task -> Daemons.start("frazil-remote-call", task)));
    }

    /** Waits for a result for as long as the statement is wanted. */
    default <T> T await(Future<T> future) {
        while (true) {
            try {
                return future.get(50, MILLISECONDS);
            } catch (TimeoutException e) {
                check();
            } catch (ExecutionException e) {
                throw SqlException.from(requireNonNullElse(e.getCause(), e));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Moments.shuttingDown();
            }
        }
    }
}
