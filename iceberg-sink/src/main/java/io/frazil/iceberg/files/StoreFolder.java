package io.frazil.iceberg.files;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.log.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A folder of plain files, on the local disk or in S3. On the disk, what it makes is private to its owner. */
public final class StoreFolder {
    private final FileStore store;
    private final String location;
    private final @Nullable Storage local;

    private StoreFolder(FileStore store, String location, @Nullable Storage local) {
        this.store = store;
        this.location = location;
        this.local = local;
    }

    public static StoreFolder local(Path folder, Storage storage) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "\"" + folder + "\" is not a folder");
        }
        return new StoreFolder(
                new LocalFiles(storage), folder.toAbsolutePath().normalize().toString(), storage);
    }

    public static StoreFolder inS3(String url, S3Settings settings) {
        return new StoreFolder(new S3Files(settings), url.replaceAll("/+$", ""), null);
    }

    /** Where it is, unless it is in S3. */
    public Optional<Path> path() {
        return local == null ? Optional.empty() : Optional.of(Path.of(location));
    }

    /** The names in it; none if it is missing. */
    public List<String> list() {
        return store.list(location, "");
    }

    public InputStream read(String name) {
        return store.input(locationOf(name), FileStore.UNKNOWN_LENGTH).newStream();
    }

    /** Begins a new file, which is durable once the stream has been closed. */
    public OutputStream create(String name) throws IOException {
        if (local != null) {
            Path folder = Path.of(location);
            if (!Files.exists(folder)) {
                local.createFolder(folder);
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
            Files.createFile(
                    folder.resolve(name),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        return store.output(locationOf(name));
    }

    public void write(String name, byte[] content) throws IOException {
        try (OutputStream out = create(name)) {
            out.write(content);
        }
    }

    public void delete(String name) {
        store.delete(locationOf(name));
    }

    @Override
    public String toString() {
        return location;
    }

    private String locationOf(String name) {
        return location + "/" + name;
    }
}
