package io.frazil.iceberg.decode;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.frazil.core.batch.Batch;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.error.SqlException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** What a Parquet file says of itself: its fields and its row groups. Thread-safe. */
public final class ParquetFooter {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TRAILER_BYTES = 8;

    /** Most footers lie within this much of the end, and so take one read. */
    private static final int FIRST_READ_BYTES = 16 << 10;

    private final FileField root;
    private final List<RowGroup> rowGroups = new ArrayList<>();

    private ParquetFooter(ParquetMetadata metadata) {
        root = FileField.root(metadata.getFileMetaData().getSchema());
        long firstRow = 0;
        for (BlockMetaData group : metadata.getBlocks()) {
            if (group.getRowCount() > 0) {
                rowGroups.add(new RowGroup(group, firstRow));
                firstRow += group.getRowCount();
            }
        }
    }

    public static ParquetFooter read(SeekableInputStream file, long length) throws IOException {
        byte[] end = readEnd(file, length, (int) Math.min(length, FIRST_READ_BYTES));
        String magic =
                length < TRAILER_BYTES ? "" : new String(end, end.length - MAGIC.length(), MAGIC.length(), US_ASCII);
        if (magic.equals(ENCRYPTED_MAGIC)) {
            throw SqlException.unsupported("an encrypted Parquet file");
        }
        int size = magic.equals(MAGIC) ? PageCursor.intAt(end, end.length - TRAILER_BYTES) : -1;
        if (size < 0 || size > Math.min(length - TRAILER_BYTES, Bytes.MAX_LENGTH)) {
            throw new IOException("it does not end as a Parquet file does");
        }
        if (size + TRAILER_BYTES > end.length) {
            end = readEnd(file, length, size + TRAILER_BYTES);
        }
        InputStream footer = new ByteArrayInputStream(end, end.length - TRAILER_BYTES - size, size);
        return new ParquetFooter(new ParquetMetadataConverter().fromParquetMetadata(Util.readFileMetaData(footer)));
    }

    /** Those that have rows, in order. */
    public List<RowGroup> rowGroups() {
        return rowGroups;
    }

    private static byte[] readEnd(SeekableInputStream file, long length, int count) throws IOException {
        byte[] end = new byte[count];
        file.seek(length - count);
        IOUtil.readFully(file, end, 0, count);
        return end;
    }

    /** Rows whose columns lie together in the file. */
    public final class RowGroup {
        private final BlockMetaData group;
        private final long firstRow;

        private RowGroup(BlockMetaData group, long firstRow) {
            this.group = group;
            this.firstRow = firstRow;
        }

        /** The position of its first row in the file. */
        public long firstRow() {
            return firstRow;
        }

        /** Where its bytes begin. */
        public long offset() {
            return group.getStartingPos();
        }

        /** What is known of the values of the projection's top-level scalars. */
        public Metrics metrics(Projection projection) {
            return RowGroupMetrics.of(root, group, projection);
        }

        /** Borrows the stream, and {@code batch} to fill. That has a column for each field of the projection. */
        public RowGroupReader open(SeekableInputStream file, Projection projection, Batch batch) {
            return new RowGroupReader(file, root, group, projection, batch);
        }
    }
}
