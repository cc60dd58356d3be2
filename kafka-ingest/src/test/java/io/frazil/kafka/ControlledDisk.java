package io.frazil.kafka;

import io.frazil.log.ForwardingDisk;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The local disk, with fsyncs that are counted and can be held up but do nothing, and free space that can be set. */
public final class ControlledDisk extends ForwardingDisk {
    public static final String STOPPED = "the disk has stopped";

    /** Once this has counted down, nothing more is written, as if the process had been killed. */
    public final AtomicLong writesLeft = new AtomicLong(Long.MAX_VALUE);

    public final AtomicInteger syncsStarted = new AtomicInteger();
    public final AtomicLong bytesRead = new AtomicLong();
    public volatile CompletableFuture<Void> syncsMayFinish = CompletableFuture.completedFuture(null);
    public volatile long free = Long.MAX_VALUE;

    public ControlledDisk() {
        super(new LocalDisk());
    }

    public Storage storage() {
        return new Storage(this, failure -> {});
    }

    @Override
    public File openToWrite(Path file) throws IOException {
        return new ControlledFile(disk.openToWrite(file));
    }

    @Override
    public File openToRead(Path file) throws IOException {
        return new ControlledFile(disk.openToRead(file));
    }

    @Override
    public void syncFolder(Path folder) {}

    @Override
    public long freeSpace(Path folder) {
        return free;
    }

    private final class ControlledFile extends ForwardingFile {
        ControlledFile(File file) {
            super(file);
        }

        @Override
        public void read(ByteBuffer target, long offset) throws IOException {
            bytesRead.addAndGet(target.remaining());
            file.read(target, offset);
        }

        @Override
        public void write(ByteBuffer source, long offset) throws IOException {
            if (writesLeft.getAndDecrement() <= 0) {
                throw new IOException(STOPPED);
            }
            file.write(source, offset);
        }

        @Override
        public void sync() {
            syncsStarted.incrementAndGet();
            syncsMayFinish.join();
        }
    }
}
