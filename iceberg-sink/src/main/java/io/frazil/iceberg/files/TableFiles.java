package io.frazil.iceberg.files;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SupportsBulkOperations;

/** Iceberg's view of the stores. A table's metadata may name files of either kind. Immutable. */
public final class TableFiles implements SupportsBulkOperations {
    private static final long serialVersionUID = 1;

    private final transient FileStore local;
    private final transient Supplier<? extends FileStore> s3;
    private final transient Consumer<String> beforeReading;
    private final transient Consumer<String> beforeChanging;
    private final transient Consumer<String> beforeCreating;

    /** Files anywhere in the two stores. {@code s3} is asked only for a location in S3. */
    public TableFiles(FileStore local, Supplier<? extends FileStore> s3) {
        this(local, s3, location -> {}, location -> {}, location -> {});
    }

    private TableFiles(
            FileStore local,
            Supplier<? extends FileStore> s3,
            Consumer<String> beforeReading,
            Consumer<String> beforeChanging,
            Consumer<String> beforeCreating) {
        this.local = local;
        this.s3 = s3;
        this.beforeReading = beforeReading;
        this.beforeChanging = beforeChanging;
        this.beforeCreating = beforeCreating;
    }

    /** Locations are absolute, so without this a copy of a warehouse would write to the original's tables. */
    public TableFiles changingOnly(String warehouse) {
        return new TableFiles(local, s3, beforeReading, confinedTo(warehouse), beforeCreating);
    }

    public TableFiles readingOnly(String warehouse) {
        return new TableFiles(local, s3, confinedTo(warehouse), beforeChanging, beforeCreating);
    }

    /** Tells {@code listener} the location of every file that is written, before the file exists. */
    public TableFiles announcingTo(Consumer<String> listener) {
        return new TableFiles(local, s3, beforeReading, beforeChanging, listener);
    }

    /** The store that holds {@code location}. */
    public FileStore store(String location) {
        if (Locations.isLocal(location)) {
            return local;
        }
        if (Locations.isS3(location)) {
            return s3.get();
        }
        throw SqlException.unsupported("the storage of \"" + location + "\"")
                .withHint("Tables can be on the local disk or in S3.");
    }

    @Override
    public InputFile newInputFile(String location) {
        return newInputFile(location, FileStore.UNKNOWN_LENGTH);
    }

    @Override
    public InputFile newInputFile(String location, long length) {
        beforeReading.accept(location);
        return store(location).input(location, length);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        beforeChanging.accept(location);
        return new Output(location);
    }

    @Override
    public void deleteFile(String location) {
        beforeChanging.accept(location);
        store(location).delete(location);
    }

    /** Without this, each commit would hand its old metadata file to a pool, and sleep for 10 ms before it looked again. */
    @Override
    public void deleteFiles(Iterable<String> locations) {
        locations.forEach(this::deleteFile);
    }

    private static Consumer<String> confinedTo(String warehouse) {
        return location -> {
            if (!Locations.isUnder(location, warehouse)) {
                throw new SqlException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                "\"" + location + "\" is outside the warehouse \"" + warehouse + "\"")
                        .withHint(
                                "If the data folder was moved, the server's log says why this table could not follow.");
            }
        };
    }

    private final class Output implements OutputFile {
        private final String location;

        Output(String location) {
            this.location = location;
        }

        @Override
        public PositionOutputStream create() {
            // Iceberg's names are unique, so in S3 the check is not worth a request.
            if (Locations.isLocal(location) && toInputFile().exists()) {
                throw new AlreadyExistsException("File already exists: %s", location);
            }
            return createOrOverwrite();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            beforeCreating.accept(location);
            return store(location).output(location);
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
}
