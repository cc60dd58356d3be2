package io.frazil.log;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Files as they were when each was added, whatever has been done to them through the {@link FreezableDisk} since.
 *
 * <p>A file is kept by a hard link and its length, which is enough against appends, renames and deletion. Before bytes
 * within that length are overwritten or cut off, they are copied to a second file.
 */
public final class DiskImage implements Closeable {
    private static final int BLOCK_BYTES = 256 << 10;

    private final Path folder;
    private final Consumer<DiskImage> onClose;
    private final Map<Path, Kept> files = new ConcurrentHashMap<>();

    DiskImage(Path folder, Consumer<DiskImage> onClose) throws IOException {
        this.folder = Files.createDirectory(folder);
        this.onClose = onClose;
    }

    /** Adds a file that is not changing now. One thread at a time may call it. */
    public void add(Path file) throws IOException {
        Path link = folder.resolve(Integer.toString(files.size()));
        Files.createLink(link, Files.isSymbolicLink(file) ? file.toRealPath() : file);
        files.put(file, new Kept(link, Files.size(link)));
    }

    /** Writes the content that a file had. */
    public void copy(Path file, OutputStream out) throws IOException {
        Kept kept = files.get(file);
        if (kept == null) {
            throw new IllegalArgumentException(file + " is not in the image");
        }
        ByteBuffer block = ByteBuffer.allocate((int) Math.min(BLOCK_BYTES, kept.length));
        for (long offset = 0; offset < kept.length; offset += block.position()) {
            kept.read(block, offset);
            out.write(block.array(), 0, block.position());
        }
    }

    @Override
    public void close() throws IOException {
        onClose.accept(this);
        files.values().forEach(Kept::release);
        new LocalDisk().delete(folder);
    }

    /** Hears that a file is about to change from {@code offset} on. A failure spoils the image, and not that change. */
    void preserve(Path file, long offset) {
        Kept kept = files.get(file);
        if (kept != null) {
            kept.preserve(offset);
        }
    }

    private static final class Kept {
        private final Path link;
        private final long length;

        /** The bytes before this are in the link, and the rest at the same offsets in the copy. */
        private long unchanged;

        private @Nullable IOException failure;

        Kept(Path link, long length) {
            this.link = link;
            this.length = length;
            unchanged = length;
        }

        synchronized void preserve(long offset) {
            if (offset >= unchanged) {
                return;
            }
            try (Disk.File copy = new LocalFile(copy(), Set.of(CREATE, WRITE))) {
                ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
                for (long at = offset; at < unchanged; at += block.limit()) {
                    read(block, at);
                    copy.write(block.flip(), at);
                }
            } catch (IOException e) {
                failure = e;
            }
            unchanged = offset;
        }

        /** Reads at least one byte into the start of {@code block}. */
        synchronized void read(ByteBuffer block, long offset) throws IOException {
            if (failure != null) {
                throw new IOException("could not keep the content of a file that was changed", failure);
            }
            long end = offset < unchanged ? unchanged : length;
            try (Disk.File file = new LocalFile(offset < unchanged ? link : copy(), Set.of(READ))) {
                file.read(block.clear().limit((int) Math.min(block.capacity(), end - offset)), offset);
            }
            if (block.hasRemaining()) {
                throw new IOException("a file was cut short by another program");
            }
        }

        synchronized void release() {
            unchanged = 0;
        }

        private Path copy() {
            return link.resolveSibling(link.getFileName() + ".changed");
        }
    }
}
