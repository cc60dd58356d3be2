package io.frazil.iceberg.scan;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.type.SqlType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class DeletesTest extends OtherEngine {
    private static final Schema SCHEMA =
            new Schema(optional(1, "id", Types.IntegerType.get()), optional(2, "region", Types.StringType.get()));

    private static final List<Integer> DELETED = List.of(0, 1023, 1024, 2999);

    @Test
    void appliesPositionDeletesToTheirOwnFileOnly() throws IOException {
        create(SCHEMA, Map.of("write.parquet.row-group-size-bytes", "4000"));
        DataFile first = append(numbered(3000));
        append(numbered(1));
        PositionDeleteWriter<Record> writer =
                Parquet.writeDeletes(newFile(".parquet")).withSpec(table.spec()).buildPositionWriter();
        try (writer) {
            writer.write(PositionDelete.<Record>create().set("a/file/that/is/gone", 5));
            DELETED.forEach(row -> writer.write(PositionDelete.<Record>create().set(first.location(), row)));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();

        List<String> expected = new ArrayList<>(survivors());
        expected.add("0");
        assertThat(read(0)).isEqualTo(expected);
        assertThat(read()).hasSameSizeAs(expected);
    }

    @Test
    void appliesDeletionVectorsAndGivesPositions() throws IOException {
        create(SCHEMA, Map.of("format-version", "3", "write.parquet.row-group-size-bytes", "4000"));
        DataFile file = append(numbered(3000));
        BaseDVFileWriter writer = new BaseDVFileWriter(
                OutputFileFactory.builderFor(table, 1, 1)
                        .format(FileFormat.PUFFIN)
                        .build(),
                path -> null);
        try (writer) {
            DELETED.forEach(row -> writer.delete(file.location(), row, table.spec(), null));
        }
        table.newRowDelta().addDeletes(writer.result().deleteFiles().get(0)).commit();

        assertThat(read(0)).isEqualTo(survivors());
        List<String> positions = new ArrayList<>();
        try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles();
                FileScanner scanner = new FileScanner(table);
                Workspace workspace = new Workspace(allocator);
                FileCursor rows = scanner.read(
                        tasks.iterator().next(),
                        SCHEMA.select("id").columns(),
                        workspace.newBatch(List.of(SqlType.INT4)))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                IntStream.range(0, batch.size()).forEach(row -> positions.add(Long.toString(rows.position(row))));
            }
        }
        assertThat(positions).isEqualTo(survivors());
    }

    @Test
    void appliesEqualityDeletesToEarlierRowsOfTheirPartition() throws IOException {
        create(SCHEMA, PartitionSpec.builderFor(SCHEMA).identity("region").build(), Map.of());
        append(SCHEMA, partition("east"), List.of(row(1, "east"), row(2, "east"), row(null, "east")));
        append(SCHEMA, partition("west"), List.of(row(1, "west")));
        deleteIds(partition("east"), 1, null);
        append(SCHEMA, partition("east"), List.of(row(1, "east"), row(3, "east")));
        deleteIds(partition("east"), 3);

        assertThat(readAll()).containsExactly("2|east", "1|west", "1|east");

        table.updateSchema().deleteColumn("id").commit();
        assertThat(readAll()).containsExactly("east", "west", "east");
    }

    @Test
    void loadingDeletesIsBoundedAndCanBeCancelled() throws IOException {
        create(SCHEMA, Map.of());
        append(numbered(10));
        deleteIds(null, IntStream.range(0, 5000).boxed().toArray(Integer[]::new));

        budget = new MemoryBudget(20_000);
        assertThatThrownBy(this::readAll).hasMessageContaining("do not fit in memory");

        checkCancelled = () -> {
            if (budget.used() > 0) {
                throw new CancellationException("cancelled");
            }
        };
        budget = new MemoryBudget(1 << 20);
        assertThatThrownBy(this::readAll).hasMessageContaining("cancelled");
    }

    private void deleteIds(StructLike partition, Integer... ids) throws IOException {
        Schema key = SCHEMA.select("id");
        EqualityDeleteWriter<Record> writer = Parquet.writeDeletes(newFile(".parquet"))
                .forTable(table)
                .rowSchema(key)
                .withPartition(partition)
                .equalityFieldIds(1)
                .createWriterFunc(GenericParquetWriter::create)
                .buildEqualityWriter();
        try (writer) {
            for (Integer id : ids) {
                writer.write(record(key.asStruct(), id));
            }
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    private List<Record> numbered(int rows) {
        return IntStream.range(0, rows).mapToObj(id -> row(id, "east")).toList();
    }

    private static List<String> survivors() {
        return IntStream.range(0, 3000)
                .filter(id -> !DELETED.contains(id))
                .mapToObj(Integer::toString)
                .toList();
    }
}
