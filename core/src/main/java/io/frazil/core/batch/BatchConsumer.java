package io.frazil.core.batch;

/** Takes batches that are pushed to it. */
@FunctionalInterface
public interface BatchConsumer {
    /** Borrows {@code batch} until this call returns. */
    void accept(Batch batch);
}
