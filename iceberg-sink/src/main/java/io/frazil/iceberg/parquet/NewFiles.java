package io.frazil.iceberg.parquet;

import io.frazil.core.bytes.ByteReader;
import io.frazil.core.bytes.Bytes;
import io.frazil.core.type.TypeKind;
import io.frazil.iceberg.schema.StoredColumns;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/** Opens the data files of one {@link DataFileWriter}, and collects them once they are closed. */
final class NewFiles {
    /** Ids, amounts and times seldom repeat. A dictionary of them slows writing by a fifth and saves no space. */
    private static final Set<TypeKind> SELDOM_REPEATED =
            EnumSet.of(TypeKind.INT8, TypeKind.FLOAT8, TypeKind.NUMERIC, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ);

    private final Table table;
    private final StoredColumns columns;
    private final DataFileWriter.Placements placements;
    private final Map<String, String> properties = new HashMap<>();
    private final long targetBytes;
    private final List<DataFile> closed = new ArrayList<>();

    NewFiles(Table table, StoredColumns columns, DataFileWriter.Placements placements) {
        this.table = table;
        this.columns = columns;
        this.placements = placements;
        targetBytes = FileNames.targetBytes(table);
        for (int i = 0; i < columns.types().size(); i++) {
            if (SELDOM_REPEATED.contains(columns.types().get(i).kind())) {
                String name = columns.schema().columns().get(i).name();
                properties.put(TableProperties.PARQUET_DICT_ENCODING_ENABLED_COLUMN_PREFIX + name, "false");
            }
        }
        properties.putAll(table.properties());
    }

    /** Keeps no more than this of each file in memory, whatever the table's properties allow. */
    void limitRowGroups(int bytes) {
        String key = TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES;
        properties.put(key, Long.toString(Math.min(bytes, PropertyUtil.propertyAsLong(properties, key, bytes))));
    }

    String newLocation() {
        return FileNames.newLocation(table, ".parquet");
    }

    DataWriter<ByteReader[]> open(String location, PartitionSpec spec, @Nullable StructLike partition) {
        ParquetFile file = new ParquetFile(
                table.io().newOutputFile(location),
                columns,
                new FileSettings(properties),
                MetricsConfig.forTable(table));
        return new DataWriter<>(file, FileFormat.PARQUET, location, spec, partition, null);
    }

    long targetBytes() {
        return targetBytes;
    }

    void placed(Bytes label, String location, long position) {
        placements.placed(label, location, position);
    }

    void add(DataFile file) {
        closed.add(file);
    }

    List<DataFile> all() {
        return List.copyOf(closed);
    }
}
