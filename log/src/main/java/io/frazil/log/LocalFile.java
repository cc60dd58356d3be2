package io.frazil.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * A file on the local disk. A plain {@code FileChannel} closes for everyone when one of its users is interrupted; an
 * asynchronous one does not, so this uses that and runs its work on the calling thread.
 */
final class LocalFile implements Disk.File {
    /** The JDK copies a heap buffer through a native one of the same size, which each thread then keeps. */
    private static final int MAX_TRANSFER = 256 << 10;

    private final AsynchronousFileChannel channel;

    LocalFile(Path path, Set<? extends OpenOption> options) throws IOException {
        channel = AsynchronousFileChannel.open(path, options, new CallingThread());
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void read(ByteBuffer target, long offset) throws IOException {
        for (long at = offset; target.hasRemaining(); ) {
            int count = resultOf(channel.read(nextTransfer(target), at));
            if (count < 0) {
                return;
            }
            target.position(target.position() + count);
            at += count;
        }
    }

    @Override
    public void write(ByteBuffer source, long offset) throws IOException {
        for (long at = offset; source.hasRemaining(); ) {
            int count = resultOf(channel.write(nextTransfer(source), at));
            source.position(source.position() + count);
            at += count;
        }
    }

    @Override
    public void truncate(long size) throws IOException {
        channel.truncate(size);
    }

    @Override
    public void sync() throws IOException {
        channel.force(false);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private static ByteBuffer nextTransfer(ByteBuffer buffer) {
        return buffer.slice(
                buffer.position(), buffer.isDirect() ? buffer.remaining() : Math.min(buffer.remaining(), MAX_TRANSFER));
    }

    private static int resultOf(Future<Integer> transfer) throws IOException {
        try {
            return transfer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }

    private static final class CallingThread extends AbstractExecutorService {
        @Override
        public void execute(Runnable task) {
            task.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    }
}
