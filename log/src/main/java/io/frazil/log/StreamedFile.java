package io.frazil.log;

import static io.frazil.log.RecentBlocks.PAGE_BYTES;

import io.frazil.log.RecentBlocks.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that is appended to in bulk and read once, soon afterwards. Taking such bytes through the operating system's
 * cache costs as much CPU time as decoding them, and pushes out what is read again. So appends gather in {@link
 * RecentBlocks}, where readers find them, and their whole pages go straight to the disk.
 */
final class StreamedFile implements Disk.File {
    /** Less than this gains nothing, and is not worth a block. */
    private static final int LEAST_STREAMED_BYTES = 64 << 10;

    private final Path path;
    private final Disk.File cached;
    private final Disk.File direct;
    private final RecentBlocks recent;
    private @Nullable Block pending;

    /** No block in memory reaches past this offset, except the pending one. */
    private long streamedEnd = Long.MAX_VALUE;

    /** {@code direct} is the same file, opened for aligned writes that bypass the cache. */
    StreamedFile(Path path, Disk.File cached, Disk.File direct, RecentBlocks recent) {
        this.path = path;
        this.cached = cached;
        this.direct = direct;
        this.recent = recent;
    }

    @Override
    public synchronized long size() throws IOException {
        return Math.max(cached.size(), pending == null ? 0 : pending.end());
    }

    @Override
    public void read(ByteBuffer target, long offset) throws IOException {
        recent.read(path, offset, target, cached::read);
    }

    @Override
    public synchronized void write(ByteBuffer source, long offset) throws IOException {
        if (pending == null ? offset < streamedEnd : offset != pending.end()) {
            forgetBlocks();
        }
        boolean streams = source.remaining() >= LEAST_STREAMED_BYTES;
        for (int first = source.position(); source.hasRemaining(); ) {
            long at = offset + source.position() - first;
            if (pending == null && streams) {
                pending = recent.begin(path, at);
            }
            if (pending == null) {
                cached.write(source, at);
                return;
            }
            pending.add(source);
            if (pending.isFull()) {
                flush();
            }
        }
    }

    @Override
    public synchronized void truncate(long size) throws IOException {
        forgetBlocks();
        cached.truncate(size);
    }

    @Override
    public void sync() throws IOException {
        flush();
        cached.sync();
    }

    @Override
    public void close() throws IOException {
        try (cached;
                direct) {
            flush();
        }
    }

    private void forgetBlocks() throws IOException {
        flush();
        recent.forget(path);
        streamedEnd = 0;
    }

    /** If this fails, the block stays pending, so that no later fsync can succeed without it. */
    private synchronized void flush() throws IOException {
        Block block = pending;
        if (block != null) {
            long firstPage = Math.min(block.end(), block.start() + Math.floorMod(-block.start(), PAGE_BYTES));
            long lastPage = Math.max(firstPage, block.end() - block.end() % PAGE_BYTES);
            cached.write(block.slice(block.start(), firstPage), block.start());
            direct.write(block.slice(firstPage, lastPage), firstPage);
            cached.write(block.slice(lastPage, block.end()), lastPage);
            streamedEnd = block.end();
            block.markWritten();
            pending = null;
        }
    }
}
