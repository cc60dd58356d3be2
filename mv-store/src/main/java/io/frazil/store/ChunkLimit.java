package io.frazil.store;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Says when a collector of changes has enough of them to hand on. One large epoch can feed any number of relations at
 * once, so the chunks of all collectors share the room of two, and get smaller when there are more.
 */
final class ChunkLimit {
    private static final int CHUNKS_IN_ALL = 2;
    private static final int SMALLEST_SHARE = 32;

    private final long mostBytes;
    private final AtomicLong bytesOfAll;
    private long bytes;

    ChunkLimit(long mostBytes, AtomicLong bytesOfAll) {
        this.mostBytes = mostBytes;
        this.bytesOfAll = bytesOfAll;
    }

    /** Records the size of the collector's chunk, and returns whether it should go now. */
    boolean isReachedAt(long newBytes) {
        long all = bytesOfAll.addAndGet(newBytes - bytes);
        bytes = newBytes;
        return bytes > mostBytes || (all > CHUNKS_IN_ALL * mostBytes && bytes > mostBytes / SMALLEST_SHARE);
    }

    /** Records that the chunk has gone. */
    void clear() {
        bytesOfAll.addAndGet(-bytes);
        bytes = 0;
    }
}
