package io.frazil.iceberg.files;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.log.Disk;
import io.frazil.log.Storage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Files on the local disk. Unlike with Iceberg's own local output, a file that has been closed is durable. */
public final class LocalFiles implements FileStore {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Storage storage;

    public LocalFiles(Storage storage) {
        this.storage = storage;
    }

    @Override
    public InputFile input(String location, long length) {
        return new Input(
                location,
                org.apache.iceberg.Files.localInput(
                        Locations.localPath(location).toFile()));
    }

    @Override
    public PositionOutputStream output(String location) {
        Path path = Locations.localPath(location);
        try {
            return new SyncingStream(storage.createFile(path), requireNonNull(path.getParent()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A rename would replace another writer's file, whereas a hard link fails. */
    @Override
    public boolean createOnce(String location, byte[] content) {
        Path staged = stage(location, content);
        try {
            Files.createLink(Locations.localPath(location), staged);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException | UnsupportedOperationException e) {
            throw new SqlException(
                            SqlState.IO_ERROR, "could not create \"" + location + "\" atomically: " + e.getMessage())
                    .withHint("The file system must support hard links.");
        } finally {
            storage.delete(staged);
            storage.syncFolder(requireNonNull(staged.getParent()));
        }
    }

    @Override
    public void replace(String location, byte[] content) {
        Path path = Locations.localPath(location);
        Path staged = stage(location, content);
        // Hadoop keeps a checksum beside each local file that it writes, and would refuse the new content.
        storage.delete(path.resolveSibling("." + path.getFileName() + ".crc"));
        try {
            Files.move(staged, path, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        storage.syncFolder(requireNonNull(path.getParent()));
    }

    @Override
    public void delete(String location) {
        Path path = Locations.localPath(location);
        // A location comes from a table's metadata, and must never take a folder with it.
        if (!Files.isDirectory(path)) {
            storage.delete(path);
        }
    }

    @Override
    public List<String> list(String folder, String prefix) {
        return storage.list(Locations.localPath(folder)).stream()
                .filter(name -> name.startsWith(prefix))
                .toList();
    }

    private Path stage(String location, byte[] content) {
        String staged = location + "." + UUID.randomUUID() + STAGED;
        try (OutputStream out = output(staged)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Locations.localPath(staged);
    }

    /** Keeps the location as it was spelled, which a catalog compares as text. */
    private record Input(String location, InputFile file) implements InputFile {
        @Override
        public long getLength() {
            return file.getLength();
        }

        @Override
        public SeekableInputStream newStream() {
            return file.newStream();
        }

        @Override
        public boolean exists() {
            return file.exists();
        }
    }

    private static final class Appender extends OutputStream {
        private final Disk.File file;
        private long size;

        Appender(Disk.File file) {
            this.file = file;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] source, int offset, int length) throws IOException {
            file.write(ByteBuffer.wrap(source, offset, length), size);
            size += length;
        }
    }

    private final class SyncingStream extends PositionOutputStream {
        private final Disk.File file;
        private final OutputStream buffered;
        private final Path folder;
        private long position;
        private boolean closed;

        SyncingStream(Disk.File file, Path folder) {
            this.file = file;
            this.folder = folder;
            buffered = new BufferedOutputStream(new Appender(file), BUFFER_BYTES);
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            buffered.write(value);
            position++;
        }

        @Override
        public void write(byte[] source, int offset, int length) throws IOException {
            buffered.write(source, offset, length);
            position += length;
        }

        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                try (file) {
                    buffered.flush();
                    file.sync();
                }
                storage.syncFolder(folder);
            }
        }
    }
}
