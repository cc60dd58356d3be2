package io.frazil.iceberg;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.Workspace;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.parquet.DataFileWriter;
import io.frazil.iceberg.parquet.DataFileWriter.Placements;
import io.frazil.iceberg.schema.StoredColumns;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

final class PartitioningTest extends SinkFixture {
    private static final String[] TIMES = {
        "1969-12-31 23:59:59.999999", "1970-01-01", "1970-01-01 01:00", "1970-01-02", "1970-02-01", "1971-02-01"
    };

    private record Case(SqlType type, String transform, int partitions, List<String> values) {
        Case(SqlType type, String transform, int partitions, String... values) {
            this(type, transform, partitions, List.of(values));
        }
    }

    /** Each case has a column of one table, and rows in which the other columns are null. */
    @Test
    void everyRowIsInThePartitionThatIcebergGivesIt() throws IOException {
        String[] uuids = {"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "00000000-0000-0000-0000-000000000001"};
        List<Case> cases = List.of(
                new Case(SqlType.TIMESTAMPTZ, "hour(%s)", 6, TIMES),
                new Case(SqlType.TIMESTAMP, "days(%s)", 5, TIMES),
                new Case(SqlType.TIMESTAMP, "MONTH( %s )", 4, TIMES),
                new Case(SqlType.DATE, "year(%s)", 2, "1969-01-01", "1969-12-31", "1970-01-01"),
                new Case(SqlType.INT4, "truncate(10, %s)", 3, "-11", "-10", "-1", "0", "9"),
                new Case(SqlType.TEXT, "truncate(%s, 2)", 3, "é😀a", "é😀b", "é", "../x"),
                new Case(SqlType.BYTEA, "truncate(1, %s)", 2, "\\x0001", "\\x0002", "\\x"),
                new Case(SqlType.numeric(5, 2), "truncate(50, %s)", 2, "1.49", "1.00", "-0.01"),
                new Case(SqlType.INT8, "bucket(2, %s)", 2, "1", "2", "3", "4", "-5"),
                new Case(SqlType.TEXT, "bucket(2, %s)", 2, "a", "b", "c", "d", "e"),
                new Case(SqlType.UUID, "bucket(1000, %s)", 2, uuids),
                new Case(SqlType.numeric(20, 2), "bucket(1000, %s)", 2, "1.5", "1.50", "-7"),
                new Case(SqlType.UUID, "%s", 2, uuids),
                new Case(SqlType.BOOLEAN, "identity(%s)", 2, "t", "f", "t"),
                new Case(SqlType.FLOAT4, "%s", 2, "0.1", "NaN", "0.1"),
                new Case(SqlType.INTERVAL, "%s", 1, "1 day"),
                new Case(SqlType.TIME, "%s", 1, "12:00"),
                new Case(SqlType.INT2, "void(%s)", 1, "1", "2"));
        List<Field> columns = new ArrayList<>();
        List<String> terms = new ArrayList<>();
        for (Case each : cases) {
            terms.add(each.transform().formatted("\"c," + columns.size() + "\""));
            columns.add(new Field("c," + columns.size(), each.type()));
        }
        SinkDefinition definition = define("parts", columns, "partition_by", String.join(",", terms));
        Sink sink = start(definition);
        for (int column = 0; column < cases.size(); column++) {
            for (String value : cases.get(column).values()) {
                String[] row = new String[cases.size()];
                row[column] = value;
                add(sink, columns, 1, row);
            }
        }
        List<String> spooled = publishAndRead(sink, columns.size());
        sink.flush().join();

        Table table = table(definition);
        List<FileScanTask> files = tasks(table.newScan());
        assertThat(files).hasSize(cases.stream().mapToInt(Case::partitions).sum());
        PartitionKey expected = new PartitionKey(table.spec(), table.schema());
        for (FileScanTask task : files) {
            try (CloseableIterable<Record> rows = Parquet.read(table.io().newInputFile(task.file()))
                    .project(table.schema())
                    .createReaderFunc(type -> GenericParquetReaders.buildReader(table.schema(), type))
                    .build()) {
                for (Record row : rows) {
                    expected.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
                    assertThat(table.spec().partitionToPath(task.file().partition()))
                            .isEqualTo(expected.toPath());
                }
            }
        }
        assertThat(read(sink, columns.size())).containsExactlyInAnyOrderElementsOf(spooled);
    }

    @Test
    void aNumberThatTruncatesBeyondItsColumnIsSetAside() {
        List<Field> columns = List.of(new Field("n", SqlType.numeric(3, 1)));
        SinkDefinition definition = define("parts", columns, "partition_by", "truncate(100, n)");
        Sink sink = start(definition);
        for (String value : List.of("-90.0", "-90.1", "99.9")) {
            add(sink, columns, 1, value);
        }
        publish(sink, 1);
        sink.flush().join();
        assertThat(records(definition)).hasSize(2);
        assertThat(rejections).singleElement().asString().contains("partition");
    }

    @Test
    void openFilesAreBoundedWhenRowsDoNotFitInMemory() {
        SinkDefinition definition = define("parts", ID, "partition_by", "id");
        warehouse.prepare(definition);
        Table table = table(definition);
        StoredColumns columns = new StoredColumns(table.schema(), Field.types(ID));
        try (Workspace workspace = new Workspace(allocator);
                DataFileWriter writer = DataFileWriter.of(table, columns, Placements.IGNORED, 16_000)) {
            Batch batch = workspace.newBatch(columns.types());
            for (int row = 0; row < 4000; row++) {
                batch.column(0).appendLong(row % 40);
                batch.endRow(1);
            }
            writer.write(batch, row -> true);
            List<DataFile> files = writer.finish();
            assertThat(files.stream().mapToLong(DataFile::recordCount).sum()).isEqualTo(4000);
            // The others had to close their file after each round.
            Map<Long, Long> filesByPartition =
                    files.stream().collect(groupingBy(file -> file.partition().get(0, Long.class), counting()));
            assertThat(filesByPartition.values())
                    .hasSize(40)
                    .filteredOn(count -> count == 1)
                    .hasSize(31);
        }
    }

    @Test
    void filesHaveStatisticsAndFollowASpecThatAnotherEngineChanges() {
        SinkDefinition definition = define("parts", ID);
        Sink sink = start(definition);
        for (String id : new String[] {"7", "3", null}) {
            add(sink, ID, 1, id);
        }
        publish(sink, 1);
        sink.flush().join();
        DataFile file =
                tasks(table(definition).newScan().includeColumnStats()).get(0).file();
        assertThat(file.nullValueCounts()).containsEntry(1, 1L);
        assertThat(file.lowerBounds()).containsEntry(1, bound(3));
        assertThat(file.upperBounds()).containsEntry(1, bound(7));

        table(definition).updateSpec().addField("id").commit();
        for (int epoch = 2; epoch <= 3; epoch++) {
            epoch(sink, epoch);
            sink.flush().join();
        }
        assertThat(table(definition)
                        .currentSnapshot()
                        .dataManifests(table(definition).io()))
                .anyMatch(manifest -> manifest.partitionSpecId() == 1);
        assertThat(IcebergGenerics.read(table(definition))
                        .where(Expressions.equal("id", 3))
                        .build())
                .hasSize(2);
    }

    @Test
    void anExistingTableMustHaveWhatIsAskedFor() {
        warehouse.prepare(define("parts", ID, "partition_by", "bucket(4,id)"));
        warehouse.prepare(define("parts", ID));
        assertThatThrownBy(() -> warehouse.prepare(define("parts", ID, "partition_by", "bucket(8,id)")))
                .hasMessageEndingWith("is partitioned by bucket(4,id)");
        assertThatThrownBy(() -> warehouse.prepare(define("parts", ID, "format_version", "3")))
                .hasMessageEndingWith("is in format 2, not 3");
    }

    private List<String> publishAndRead(Sink sink, int width) {
        publish(sink, 1);
        return read(sink, width);
    }

    private static ByteBuffer bound(long value) {
        return Conversions.toByteBuffer(Types.LongType.get(), value);
    }
}
