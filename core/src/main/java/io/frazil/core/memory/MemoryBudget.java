package io.frazil.core.memory;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the bytes that its holders keep. It takes nothing away: a holder that can spill or evict does so, on its own
 * thread, when it finds the budget {@linkplain #isExceeded exceeded}. Thread-safe.
 */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    public long used() {
        return used.get();
    }

    /** Records that a holder now keeps {@code bytes} more, or fewer if negative. */
    public void add(long bytes) {
        used.addAndGet(bytes);
    }

    public boolean isExceeded() {
        return used.get() > limit;
    }
}
