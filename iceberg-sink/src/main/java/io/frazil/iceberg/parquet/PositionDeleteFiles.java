package io.frazil.iceberg.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.parquet.ParquetValueWriter;
import org.apache.iceberg.parquet.TripleWriter;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes the position deletes of format 2, a file for one data file. Iceberg's writer would encode the path for each row. */
public final class PositionDeleteFiles {
    private static final Schema SCHEMA = new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);
    private static final Map<String, String> PROPERTIES = Map.of(
            TableProperties.PARQUET_COMPRESSION,
            "snappy",
            TableProperties.PARQUET_DICT_ENCODING_ENABLED_COLUMN_PREFIX + MetadataColumns.DELETE_FILE_POS.name(),
            "false");

    /** What a manifest says of the file. The bounds of its paths are whole, so readers know which file it is for. */
    public record Written(long bytes, Metrics metrics) {}

    private PositionDeleteFiles() {}

    public static Written write(OutputFile output, String dataFile, PositionDeleteIndex positions) {
        try {
            FileAppender<long[]> file = HadoopDefaults.without(() -> Parquet.write(output))
                    .schema(SCHEMA)
                    .setAll(PROPERTIES)
                    .meta("delete-type", "position")
                    .metricsConfig(MetricsConfig.forPositionDelete())
                    .createWriterFunc((MessageType type) -> new PositionWriter(type, Binary.fromString(dataFile)))
                    .overwrite()
                    .build();
            try (file) {
                long[] row = {0};
                positions.forEach(position -> {
                    row[0] = position;
                    file.add(row);
                });
            }
            return new Written(file.length(), file.metrics());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class PositionWriter implements ParquetValueWriter<long[]> {
        private final MessageType type;
        private final Binary path;
        private @Nullable ColumnWriter paths;
        private @Nullable ColumnWriter positions;

        PositionWriter(MessageType type, Binary path) {
            this.type = type;
            this.path = Binary.fromConstantByteArray(path.getBytes());
        }

        @Override
        public void write(int repetition, long[] row) {
            requireNonNull(paths).write(path, 0, 0);
            requireNonNull(positions).write(row[0], 0, 0);
        }

        @Override
        public List<TripleWriter<?>> columns() {
            return List.of();
        }

        @Override
        public void setColumnStore(ColumnWriteStore store) {
            paths = store.getColumnWriter(type.getColumns().get(0));
            positions = store.getColumnWriter(type.getColumns().get(1));
        }
    }
}
