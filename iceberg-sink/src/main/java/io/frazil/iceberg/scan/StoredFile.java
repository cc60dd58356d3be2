package io.frazil.iceberg.scan;

import io.frazil.core.batch.Batch;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.iceberg.decode.ParquetFooter;
import io.frazil.iceberg.decode.ParquetFooter.RowGroup;
import io.frazil.iceberg.decode.Projection;
import io.frazil.iceberg.decode.RowGroupReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.function.Predicate;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** A file of data or of deletes, with all the rows that were written to it. Its footer is read once. Thread-safe. */
final class StoredFile {
    private final FileIO io;
    private final ContentFile<?> file;
    private @Nullable ParquetFooter footer;

    StoredFile(FileIO io, ContentFile<?> file) {
        if (file.format() != FileFormat.PARQUET) {
            throw SqlException.unsupported("an Iceberg table with files in " + file.format())
                    .withDetail("The file is " + file.location() + ".");
        }
        if (file.keyMetadata() != null) {
            throw SqlException.unsupported("an encrypted Iceberg table");
        }
        this.io = io;
        this.file = file;
    }

    /** Reads the {@code wanted} row groups into {@code batch}, which it borrows. */
    FileCursor read(Projection projection, Predicate<RowGroup> wanted, Batch batch) {
        return new Rows(projection, wanted, batch);
    }

    private synchronized ParquetFooter footer(SeekableInputStream stream) throws IOException {
        if (footer == null) {
            footer = ParquetFooter.read(stream, file.fileSizeInBytes());
        }
        return footer;
    }

    private RuntimeException explain(Exception failure) {
        if (failure instanceof OutOfMemoryException full) {
            return full;
        }
        if (failure instanceof SqlException known) {
            return known.detail() == null ? known.withDetail("The file is " + file.location() + ".") : known;
        }
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        String reason = cause == null || cause instanceof IndexOutOfBoundsException || cause.getMessage() == null
                ? "it is damaged"
                : cause.getMessage();
        return new SqlException(
                SqlState.IO_ERROR, "could not read file \"" + file.location() + "\": " + reason, failure);
    }

    private final class Rows implements FileCursor {
        private final Projection projection;
        private final Predicate<RowGroup> wanted;
        private final Batch batch;
        private @Nullable SeekableInputStream stream;
        private @Nullable Iterator<RowGroup> groups;
        private @Nullable RowGroupReader group;
        private long firstRow;
        private long nextRow;

        Rows(Projection projection, Predicate<RowGroup> wanted, Batch batch) {
            this.projection = projection;
            this.wanted = wanted;
            this.batch = batch;
        }

        @Override
        public @Nullable Batch next() {
            try {
                while (group == null || !group.next()) {
                    if (!openNextGroup()) {
                        return null;
                    }
                }
            } catch (IOException | RuntimeException e) {
                throw explain(e);
            }
            firstRow = nextRow;
            nextRow += batch.size();
            return batch;
        }

        @Override
        public long position(int row) {
            return firstRow + row;
        }

        @Override
        public void close() {
            try {
                if (stream != null) {
                    stream.close();
                }
            } catch (IOException e) {
                throw explain(e);
            }
        }

        private boolean openNextGroup() throws IOException {
            if (stream == null) {
                stream =
                        io.newInputFile(file.location(), file.fileSizeInBytes()).newStream();
            }
            if (groups == null) {
                groups = footer(stream).rowGroups().stream().filter(wanted).iterator();
            }
            if (!groups.hasNext()) {
                return false;
            }
            RowGroup next = groups.next();
            group = next.open(stream, projection, batch);
            nextRow = next.firstRow();
            return true;
        }
    }
}
