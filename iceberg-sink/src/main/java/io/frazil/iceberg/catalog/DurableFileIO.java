package io.frazil.iceberg.catalog;

import static java.util.Objects.requireNonNull;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.log.Storage;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Files under one local folder. Unlike with Iceberg's own local output, a file that has been closed is durable. */
final class DurableFileIO implements FileIO {
    private static final long serialVersionUID = 1;
    private static final String SCHEME = "file:";
    private static final int BUFFER_BYTES = 64 << 10;

    private final transient Storage storage;
    private final transient Path root;
    private final transient Consumer<String> beforeCreating;

    DurableFileIO(Storage storage, Path root, Consumer<String> beforeCreating) {
        this.storage = storage;
        this.root = root;
        this.beforeCreating = beforeCreating;
    }

    /** Iceberg's locations look like URIs, but are not escaped. */
    static String location(Path absolute) {
        return SCHEME + "//" + absolute;
    }

    static Path localPath(String location) {
        return Path.of(location.startsWith(SCHEME) ? location.substring(SCHEME.length()) : location)
                .normalize();
    }

    @Override
    public InputFile newInputFile(String location) {
        return new Input(
                location, org.apache.iceberg.Files.localInput(path(location).toFile()));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new Output(location, path(location));
    }

    @Override
    public void deleteFile(String location) {
        storage.delete(path(location));
    }

    /** Locations are absolute, so without this check a copy of a data folder would write to the original's tables. */
    private Path path(String location) {
        Path path = localPath(location);
        if (!path.startsWith(root)) {
            SqlException outside = new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "\"" + location + "\" is outside the warehouse \"" + root + "\"")
                    .withHint("If the data folder was moved, the server's log says why this table could not follow.");
            // Iceberg retries any other failure to read metadata for a minute and a half.
            throw new NotFoundException(outside, "%s", outside.getMessage());
        }
        return path;
    }

    /** Keeps the location as it was spelled, which the catalog compares as text. */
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

    private final class Output implements OutputFile {
        private final String location;
        private final Path path;

        Output(String location, Path path) {
            this.location = location;
            this.path = path;
        }

        @Override
        public PositionOutputStream create() {
            if (Files.exists(path)) {
                throw new AlreadyExistsException("File already exists: %s", location);
            }
            return createOrOverwrite();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            beforeCreating.accept(location);
            Path folder = requireNonNull(path.getParent());
            storage.createFolder(folder);
            try {
                return new SyncingStream(new FileOutputStream(path.toFile()), folder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public InputFile toInputFile() {
            return newInputFile(location);
        }
    }

    private final class SyncingStream extends PositionOutputStream {
        private final FileOutputStream file;
        private final OutputStream buffered;
        private final Path folder;
        private long position;
        private boolean closed;

        SyncingStream(FileOutputStream file, Path folder) {
            this.file = file;
            this.folder = folder;
            buffered = new BufferedOutputStream(file, BUFFER_BYTES);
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
                    file.getFD().sync();
                }
                storage.syncFolder(folder);
            }
        }
    }
}
