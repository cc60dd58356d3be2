package io.frazil.iceberg.parquet;

import static java.util.stream.Collectors.toMap;

import io.frazil.core.type.SqlType;
import io.frazil.core.type.TypeKind;
import io.frazil.log.spool.Chunk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FieldMetrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.parquet.ParquetValueWriter;
import org.apache.iceberg.parquet.TripleWriter;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes chunks to new data files of a table, starting another whenever one reaches the table's target size. */
public final class DataFileWriter implements AutoCloseable {
    private static final Set<TypeKind> SELDOM_REPEATED =
            EnumSet.of(TypeKind.INT8, TypeKind.FLOAT8, TypeKind.NUMERIC, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ);

    private final Table table;
    private final Schema schema;
    private final List<SqlType> types;
    private final long targetBytes;
    private final List<DataFile> files = new ArrayList<>();
    private @Nullable DataWriter<Chunk> open;

    /** Writes chunks whose columns have the stored {@code types}, as the fields of {@code schema}. */
    public DataFileWriter(Table table, Schema schema, List<SqlType> types) {
        this.table = table;
        this.schema = schema;
        this.types = types;
        targetBytes = PropertyUtil.propertyAsLong(
                table.properties(),
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    }

    public void write(Chunk chunk) {
        DataWriter<Chunk> file = open == null ? openFile() : open;
        open = file;
        for (int row = 0; row < chunk.rows(); row++) {
            file.write(chunk);
        }
        if (file.length() >= targetBytes) {
            close();
        }
    }

    /** Closes the last file, and gives them all. */
    public List<DataFile> finish() {
        close();
        return List.copyOf(files);
    }

    @Override
    public void close() {
        DataWriter<Chunk> file = open;
        open = null;
        if (file != null) {
            try {
                file.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            files.add(file.toDataFile());
        }
    }

    private DataWriter<Chunk> openFile() {
        String location = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
        try {
            return Parquet.writeData(table.io().newOutputFile(location))
                    .setAll(withoutDictionaries())
                    .forTable(table)
                    .schema(schema)
                    .createWriterFunc((MessageType file) -> new NextRowWriter(types, file))
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ids, amounts and times seldom repeat. A dictionary of them slows writing by a fifth and saves no space. */
    private Map<String, String> withoutDictionaries() {
        return IntStream.range(0, types.size())
                .filter(i -> SELDOM_REPEATED.contains(types.get(i).kind()))
                .mapToObj(i -> schema.columns().get(i).name())
                .collect(toMap(
                        name -> TableProperties.PARQUET_DICT_ENCODING_ENABLED_COLUMN_PREFIX + name, name -> "false"));
    }

    /** Each call takes the next value from every column of the chunk. */
    private static final class NextRowWriter implements ParquetValueWriter<Chunk> {
        private final ValueWriter[] columns;

        NextRowWriter(List<SqlType> types, MessageType file) {
            columns = new ValueWriter[types.size()];
            Arrays.setAll(
                    columns,
                    i -> ValueWriter.of(types.get(i), SchemaNode.root(file).child(i)));
        }

        @Override
        public void write(int repetition, Chunk chunk) {
            for (int i = 0; i < columns.length; i++) {
                columns[i].copy(chunk.column(i), repetition);
            }
        }

        /** Only an enclosing writer of Iceberg's own would ask, and there is none. */
        @Override
        public List<TripleWriter<?>> columns() {
            return List.of();
        }

        @Override
        public void setColumnStore(ColumnWriteStore store) {
            leaves().forEach(leaf -> leaf.startRowGroup(store));
        }

        @Override
        public Stream<FieldMetrics<?>> metrics() {
            return leaves().flatMap(leaf -> leaf.metrics().stream());
        }

        private Stream<LeafWriter> leaves() {
            return Arrays.stream(columns).flatMap(ValueWriter::leaves);
        }
    }
}
