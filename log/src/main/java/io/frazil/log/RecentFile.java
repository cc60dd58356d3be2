package io.frazil.log;

import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A reader of a {@link StreamedFile}. It opens the file only when it needs more than {@link RecentBlocks} has. */
final class RecentFile implements Disk.File {
    private final Path path;
    private final RecentBlocks recent;
    private Disk.@Nullable File opened;

    RecentFile(Path path, RecentBlocks recent) {
        this.path = path;
        this.recent = recent;
    }

    @Override
    public long size() throws IOException {
        return file().size();
    }

    @Override
    public void read(ByteBuffer target, long offset) throws IOException {
        recent.read(path, offset, target, (part, at) -> file().read(part, at));
    }

    @Override
    public void write(ByteBuffer source, long offset) {
        throw new NonWritableChannelException();
    }

    @Override
    public void truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public void sync() throws IOException {
        file().sync();
    }

    @Override
    public synchronized void close() throws IOException {
        if (opened != null) {
            opened.close();
        }
    }

    private synchronized Disk.File file() throws IOException {
        if (opened == null) {
            opened = new LocalFile(path, Set.of(READ));
        }
        return opened;
    }
}
