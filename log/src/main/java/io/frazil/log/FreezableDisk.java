package io.frazil.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * A disk whose changes can be held up for a moment, so that a {@link DiskImage} gets its files as a crash at that
 * moment would leave them. Reads and fsyncs never wait.
 */
public final class FreezableDisk extends ForwardingDisk {
    /** Whoever changes something shares these locks, and a freeze takes them alone. */
    private final ReadWriteLock changes;

    private final ReadWriteLock deletions;
    private final Set<DiskImage> images;

    /** Something that is done to files. */
    public interface Step {
        void run() throws IOException;
    }

    public FreezableDisk(Disk disk) {
        this(disk, new ReentrantReadWriteLock(), new ReentrantReadWriteLock(), new CopyOnWriteArraySet<>());
    }

    private FreezableDisk(Disk disk, ReadWriteLock changes, ReadWriteLock deletions, Set<DiskImage> images) {
        super(disk);
        this.changes = changes;
        this.deletions = deletions;
        this.images = images;
    }

    /** An empty image, which keeps its files in the new {@code folder}, on the same file system as they. */
    public DiskImage newImage(Path folder) throws IOException {
        DiskImage image = new DiskImage(folder, images::remove);
        images.add(image);
        return image;
    }

    /** Runs {@code step} while nothing changes through this disk. */
    public void withoutChanges(Step step) throws IOException {
        holding(changes.writeLock(), step);
    }

    /** Runs {@code step}, which may call {@link #withoutChanges}, while nothing is deleted through this disk. */
    public void withoutDeletions(Step step) throws IOException {
        holding(deletions.writeLock(), step);
    }

    @Override
    public File openToWrite(Path file) throws IOException {
        changes.readLock().lock();
        try {
            return new FreezableFile(file, disk.openToWrite(file));
        } finally {
            changes.readLock().unlock();
        }
    }

    @Override
    public void createFolder(Path folder) throws IOException {
        holding(changes.readLock(), () -> disk.createFolder(folder));
    }

    @Override
    public void rename(Path source, Path target) throws IOException {
        holding(changes.readLock(), () -> disk.rename(source, target));
    }

    @Override
    public void delete(Path path) throws IOException {
        holding(deletions.readLock(), () -> holding(changes.readLock(), () -> disk.delete(path)));
    }

    @Override
    public Disk streaming(long memoryBytes) {
        return new FreezableDisk(disk.streaming(memoryBytes), changes, deletions, images);
    }

    private static void holding(Lock lock, Step step) throws IOException {
        lock.lock();
        try {
            step.run();
        } finally {
            lock.unlock();
        }
    }

    private final class FreezableFile extends ForwardingFile {
        private final Path path;

        FreezableFile(Path path, File file) {
            super(file);
            this.path = path;
        }

        @Override
        public void write(ByteBuffer source, long offset) throws IOException {
            changeFrom(offset, () -> file.write(source, offset));
        }

        @Override
        public void truncate(long size) throws IOException {
            changeFrom(size, () -> file.truncate(size));
        }

        private void changeFrom(long offset, Step change) throws IOException {
            changes.readLock().lock();
            try {
                images.forEach(image -> image.preserve(path, offset));
                change.run();
            } finally {
                changes.readLock().unlock();
            }
        }
    }
}
