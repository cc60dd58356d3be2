package io.frazil.core.memory;

import java.util.concurrent.atomic.AtomicInteger;

/** Frees something once its last holder lets go. Whoever makes it holds the first reference. Thread-safe. */
public final class ReferenceCount {
    private final AtomicInteger holders = new AtomicInteger(1);
    private final Runnable free;

    public ReferenceCount(Runnable free) {
        this.free = free;
    }

    /** Takes a reference, unless the last one has already gone. */
    public boolean tryRetain() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    /** Takes another reference, for a caller that holds one. */
    public void retain() {
        if (!tryRetain()) {
            throw new IllegalStateException("already freed");
        }
    }

    public void release() {
        int left = holders.decrementAndGet();
        if (left == 0) {
            free.run();
        } else if (left < 0) {
            throw new IllegalStateException("released twice");
        }
    }
}
