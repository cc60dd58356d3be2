package io.frazil.kafka.outside;

import java.nio.ByteBuffer;
import org.apache.kafka.common.memory.MemoryPool;

/** Lends one native buffer to large responses, so that their records go from the socket to the disk without a copy. */
final class ResponseBuffers implements MemoryPool {
    private static final int LEAST_LENT_BYTES = 64 << 10;
    private static final int MOST_LENT_BYTES = 16 << 20;

    private ByteBuffer kept = ByteBuffer.allocate(0);
    private boolean lent;

    @Override
    public ByteBuffer tryAllocate(int bytes) {
        if (lent || bytes < LEAST_LENT_BYTES || bytes > MOST_LENT_BYTES) {
            return ByteBuffer.allocate(bytes);
        }
        if (bytes > kept.capacity()) {
            kept = ByteBuffer.allocateDirect(Math.min(MOST_LENT_BYTES, 2 * bytes));
        }
        lent = true;
        return kept.clear().limit(bytes);
    }

    /** Takes the buffer back if its response has arrived and been parsed, which reads it to its end. */
    void reclaim() {
        lent &= kept.hasRemaining();
    }

    /** A client gives back only the buffer of a response that was cut off. */
    @Override
    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content, and this asks which one it is.
    public void release(ByteBuffer buffer) {
        lent &= buffer != kept;
    }

    @Override
    public long size() {
        return Long.MAX_VALUE;
    }

    @Override
    public long availableMemory() {
        return Long.MAX_VALUE;
    }

    @Override
    public boolean isOutOfMemory() {
        return false;
    }
}
