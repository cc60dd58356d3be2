package io.frazil.core.batch;

import org.jspecify.annotations.Nullable;

/** Batches that are pulled one at a time, by one thread at a time. */
public interface BatchCursor extends AutoCloseable {
    /** The next batch, which may be empty and is valid until the next call; or null after the last. */
    @Nullable
    Batch next();

    @Override
    void close();

    /** Pushes all that is left to {@code consumer}. */
    default void drainTo(BatchConsumer consumer) {
        for (Batch batch = next(); batch != null; batch = next()) {
            consumer.accept(batch);
        }
    }
}
