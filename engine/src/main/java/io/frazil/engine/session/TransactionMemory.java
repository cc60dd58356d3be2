package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.store.TableWrites;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory of uncommitted writes. All open transactions share a part of the budget, and beyond it they spill. No row
 * may be huge, because a commit that ran the loop out of memory would do so again in every recovery. Thread-safe.
 */
public final class TransactionMemory {
    /** Less than this is not worth a file, whatever others hold. */
    private static final long LEAST_SPILLED_BYTES = 256 << 10;

    private static final long MOST_HELD_BYTES = 32 << 20;
    private static final long LEAST_ROW_LIMIT = 16 << 20;

    private final MemoryBudget budget;
    private final Path scratch;
    private final AtomicLong allWrites = new AtomicLong();

    public TransactionMemory(MemoryBudget budget, Path scratch) {
        this.budget = budget;
        this.scratch = scratch;
    }

    /** An epoch holds several copies of the row that it is storing. */
    private void checkRow(long bytes) {
        long limit = Math.max(LEAST_ROW_LIMIT, budget.limit() / 48);
        if (bytes > limit) {
            throw new SqlException(
                            SqlState.PROGRAM_LIMIT_EXCEEDED,
                            "row is too big: size " + bytes + ", maximum size " + limit)
                    .withHint("Store less in one row, or start the server with more --memory.");
        }
    }

    /** One transaction's part, used by one thread at a time. */
    final class Share implements AutoCloseable {
        private long counted;

        /** Counts the transaction's writes, and spills them if need be. */
        void hold(Collection<TableWrites> writes, Runnable checkDiskSpace) {
            long spillable = 0;
            for (TableWrites written : writes) {
                checkRow(written.largestRowBytes());
                spillable += written.spillableBytes();
            }
            count(writes);
            boolean crowded = allWrites.get() > budget.limit() / 8;
            if (spillable > (crowded ? LEAST_SPILLED_BYTES : MOST_HELD_BYTES)) {
                checkDiskSpace.run();
                writes.forEach(written -> written.spill(scratch));
                count(writes);
            }
            if (counted > budget.limit() / 2) {
                throw new SqlException(
                                SqlState.OUT_OF_MEMORY, "the transaction has written too many rows to keep track of")
                        .withHint("Write the rows in several transactions, or start the server with more --memory.");
            }
        }

        private void count(Collection<TableWrites> writes) {
            long bytes = 0;
            for (TableWrites written : writes) {
                bytes += written.memoryBytes();
            }
            allWrites.addAndGet(bytes - counted);
            budget.add(bytes - counted);
            counted = bytes;
        }

        @Override
        public void close() {
            count(List.of());
        }
    }

    Share newShare() {
        return new Share();
    }
}
