package io.frazil.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** A fixed amount of native memory that holds what was last written to some files. Thread-safe. */
final class RecentBlocks {
    /** What direct writes are aligned to, in memory and in the file. */
    static final int PAGE_BYTES = 4 << 10;

    private static final int BLOCK_BYTES = 1 << 20;

    private final int mostBlocks;
    /** Readers copy under the read lock, so a block is not reused beneath them. */
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    /** The oldest first. */
    private final Deque<Block> blocks = new ArrayDeque<>();

    /** A stretch of one file. Only its writer changes it, and only by adding to its end. */
    static final class Block {
        private final Path file;
        private final long start;
        private final ByteBuffer memory;
        private volatile long end;
        private volatile boolean isWritten;

        private Block(Path file, long start, ByteBuffer memory) {
            this.file = file;
            this.start = start;
            this.memory = memory;
            end = start;
        }

        long start() {
            return start;
        }

        long end() {
            return end;
        }

        boolean isFull() {
            return indexOf(end) == BLOCK_BYTES;
        }

        /** Takes as much of {@code source} as there is room for. */
        void add(ByteBuffer source) {
            int count = Math.min(source.remaining(), BLOCK_BYTES - indexOf(end));
            memory.put(indexOf(end), source, source.position(), count);
            source.position(source.position() + count);
            long before = end;
            end = before + count;
        }

        /** The bytes between two offsets of the file, which are aligned in memory as they are there. */
        ByteBuffer slice(long from, long to) {
            return memory.slice(indexOf(from), (int) (to - from));
        }

        /** Says that the file has all of it, so that its memory may be reused. */
        void markWritten() {
            isWritten = true;
        }

        private int indexOf(long offset) {
            return (int) (offset - start + start % PAGE_BYTES);
        }
    }

    RecentBlocks(long bytes) {
        mostBlocks = (int) (bytes / BLOCK_BYTES);
    }

    /** A new, empty block, or null if all the memory holds bytes that are still to be written. */
    @Nullable
    Block begin(Path file, long offset) {
        lock.writeLock().lock();
        try {
            ByteBuffer memory = blocks.size() < mostBlocks
                    ? ByteBuffer.allocateDirect(BLOCK_BYTES + PAGE_BYTES).alignedSlice(PAGE_BYTES)
                    : takeOldest();
            if (memory == null) {
                return null;
            }
            blocks.addLast(new Block(file, offset, memory));
            return blocks.getLast();
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Reads the parts of a file that are not in memory. */
    interface Fallback {
        void read(ByteBuffer target, long offset) throws IOException;
    }

    /** Reads as {@link Disk.File#read} does. */
    void read(Path file, long offset, ByteBuffer target, Fallback disk) throws IOException {
        for (int first = target.position(); target.hasRemaining(); ) {
            long at = offset + target.position() - first;
            long missing = readBlock(file, at, target);
            if (missing > 0) {
                ByteBuffer part = target.slice(target.position(), (int) Math.min(missing, target.remaining()));
                disk.read(part, at);
                target.position(target.position() + part.position());
                if (part.hasRemaining()) {
                    return;
                }
            }
        }
    }

    /**
     * Copies what a block has from {@code offset} on, as far as {@code target} has room.
     *
     * @return 0 if it has copied any; otherwise how many bytes come before the next that a block has
     */
    private long readBlock(Path file, long offset, ByteBuffer target) {
        lock.readLock().lock();
        try {
            long missing = Long.MAX_VALUE;
            for (Block block : blocks) {
                long end = block.end;
                if (offset < end && block.file.equals(file)) {
                    if (offset >= block.start) {
                        target.put(block.slice(offset, Math.min(end, offset + target.remaining())));
                        return 0;
                    }
                    missing = Math.min(missing, block.start - offset);
                }
            }
            return missing;
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Forgets the written blocks of a file, or of all those in a folder. */
    void forget(Path path) {
        lock.writeLock().lock();
        try {
            for (Block block : blocks) {
                if (block.isWritten && block.file.startsWith(path)) {
                    block.end = 0;
                }
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    private @Nullable ByteBuffer takeOldest() {
        for (Block block : blocks) {
            if (block.isWritten) {
                blocks.remove(block);
                return block.memory;
            }
        }
        return null;
    }
}
