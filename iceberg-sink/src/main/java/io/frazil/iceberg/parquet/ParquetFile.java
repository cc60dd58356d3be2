package io.frazil.iceberg.parquet;

import static java.util.Objects.requireNonNull;

import io.frazil.core.bytes.ByteReader;
import io.frazil.iceberg.schema.StoredColumns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** One data file, which must be given a row. It is created when its first row group is complete. */
final class ParquetFile implements FileAppender<ByteReader[]> {
    private static final int FIRST_COMPRESSED_BYTES = 16 << 10;

    private final OutputFile output;
    private final Schema schema;
    private final MessageType type;
    private final FileSettings settings;
    private final MetricsConfig metrics;
    private final long rowGroupBytes;
    private final CompressionCodecFactory codecs;
    private final ValueWriter[] columns;
    private final LeafWriter[] leaves;
    private @Nullable ParquetFileWriter file;
    private @Nullable ColumnChunkPageWriteStore rowGroup;
    private long rowsInGroup;
    private long writtenBytes;
    private long heldBytes;

    ParquetFile(OutputFile output, StoredColumns stored, FileSettings settings, MetricsConfig metrics) {
        this.output = output;
        this.settings = settings;
        this.metrics = metrics;
        schema = stored.schema();
        type = ParquetSchemaUtil.convert(schema, "table");
        rowGroupBytes = settings.rowGroupBytes();
        codecs = new CodecFactory(settings.codecOptions(), FIRST_COMPRESSED_BYTES);
        columns = new ValueWriter[stored.types().size()];
        Arrays.setAll(
                columns,
                i -> ValueWriter.of(stored.types().get(i), SchemaNode.root(type).child(i)));
        leaves = Arrays.stream(columns).flatMap(ValueWriter::leaves).toArray(LeafWriter[]::new);
    }

    /** Takes the next value from every column's reader, in order. */
    @Override
    public void add(ByteReader[] row) {
        if (rowGroup == null) {
            startRowGroup();
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].copy(row[i], 0);
        }
        rowsInGroup++;
        heldBytes = 0;
        for (LeafWriter leaf : leaves) {
            heldBytes += leaf.chunk().memoryBytes();
        }
        if (heldBytes >= rowGroupBytes) {
            try {
                endRowGroup();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public Metrics metrics() {
        return ParquetUtil.footerMetrics(
                requireNonNull(file).getFooter(),
                Arrays.stream(leaves).flatMap(leaf -> leaf.metrics().stream()),
                metrics);
    }

    @Override
    public List<Long> splitOffsets() {
        return ParquetUtil.getSplitOffsets(requireNonNull(file).getFooter());
    }

    /** An estimate, until the file is closed. */
    @Override
    public long length() {
        return writtenBytes + heldBytes;
    }

    @Override
    public void close() throws IOException {
        try (ParquetFileWriter ending = opened()) {
            endRowGroup();
            ending.end(Map.of("iceberg.schema", SchemaParser.toJson(schema)));
            writtenBytes = ending.getPos();
        } finally {
            codecs.release();
        }
    }

    private void startRowGroup() {
        ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                codecs.getCompressor(settings.codec()),
                type,
                HeapByteBufferAllocator.getInstance(),
                ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH);
        rowGroup = pages;
        for (LeafWriter leaf : leaves) {
            leaf.startRowGroup(pages, settings);
        }
    }

    private void endRowGroup() throws IOException {
        ColumnChunkPageWriteStore pages = rowGroup;
        rowGroup = null;
        if (pages == null) {
            return;
        }
        for (LeafWriter leaf : leaves) {
            leaf.chunk().finish();
        }
        ParquetFileWriter writer = opened();
        writer.startBlock(rowsInGroup);
        pages.flushToFileWriter(writer);
        writer.endBlock();
        writtenBytes = writer.getPos();
        heldBytes = 0;
        rowsInGroup = 0;
    }

    private ParquetFileWriter opened() throws IOException {
        ParquetFileWriter writer = file;
        if (writer == null) {
            writer = new ParquetFileWriter(
                    new ParquetOutput(output),
                    type,
                    ParquetFileWriter.Mode.CREATE,
                    rowGroupBytes,
                    0,
                    null,
                    ParquetProperties.builder().build());
            file = writer;
            writer.start();
        }
        return writer;
    }
}
