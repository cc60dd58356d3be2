package io.frazil.engine.session;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.engine.epoch.Cancellation;
import io.frazil.engine.epoch.Commit;
import io.frazil.engine.epoch.EpochLoop;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/**
 * The memory of uncommitted writes. They cannot spill, and a commit that ran the loop out of memory would do so again
 * in every recovery, so all open transactions share one limit and no row may be huge. Thread-safe.
 */
public final class TransactionMemory {
    /** A transaction this small is never refused for what others hold. */
    private static final long SMALL_BYTES = 256 << 10;

    private static final long LEAST_ROW_LIMIT = 16 << 20;

    private final MemoryBudget budget;
    private final EpochLoop loop;
    private final AtomicLong allWrites = new AtomicLong();

    public TransactionMemory(MemoryBudget budget, EpochLoop loop) {
        this.budget = budget;
        this.loop = loop;
    }

    /** An epoch holds several copies of the row that it is storing. */
    void checkRow(long bytes) {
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
        private long writes;
        private long counted;
        private long countedWhenRoomWasMade;

        /** Counts the transaction's writes, and throws if they are too many. */
        void hold(long bytes) {
            long all = allWrites.addAndGet(bytes - writes);
            boolean grew = bytes > writes;
            writes = bytes;
            long limit = budget.limit() / 2;
            if (grew && all > limit && bytes > SMALL_BYTES) {
                String whose = bytes > limit ? "the transaction's writes" : "the writes of all open transactions";
                throw new SqlException(SqlState.OUT_OF_MEMORY, whose + " exceed the limit of " + (limit >> 20) + " MB")
                        .withHint("Write the rows in several transactions, or start the server with more --memory.");
            }
            count(bytes);
        }

        /** Counts the copy of the writes that a commit hands to the loop. */
        void holdCopy() {
            count(2 * writes);
        }

        private void count(long bytes) {
            budget.add(bytes - counted);
            counted = bytes;
            if (budget.isExceeded() && counted - countedWhenRoomWasMade > budget.limit() / 16) {
                // Views give up memory only in an epoch, and without this there might be none until the commit.
                countedWhenRoomWasMade = counted;
                loop.commit(Commit.of(UnaryOperator.identity()), Cancellation.NEVER);
            }
        }

        @Override
        public void close() {
            allWrites.addAndGet(-writes);
            budget.add(-counted);
        }
    }

    Share newShare() {
        return new Share();
    }
}
