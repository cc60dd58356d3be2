package io.frazil.iceberg.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.DivisibleCursor;
import io.frazil.core.form.TextForm;
import io.frazil.core.memory.MemoryBudget;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.History;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.iceberg.schema.SqlTypes;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.metrics.MetricsReport;
import org.apache.iceberg.metrics.MetricsReporter;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types.StructType;
import org.junit.jupiter.api.AfterEach;

/** Writes a table in memory with Iceberg's own library, and reads it with Frazil's scan. Rows are read as SQL text. */
abstract class OtherEngine {
    final RootAllocator allocator = new RootAllocator();
    MemoryBudget budget = new MemoryBudget(64 << 20);
    Runnable checkCancelled = () -> {};
    Table table;

    /** By metadata and schema. As in a server, queries of one version of the table share its list of files. */
    private final Map<List<Object>, LakeTable> relations = new HashMap<>();

    @AfterEach
    void leavesNoMemory() {
        allocator.close();
        assertThat(budget.used()).isZero();
    }

    void create(Schema schema, PartitionSpec spec, Map<String, String> properties) {
        InMemoryCatalog catalog = new InMemoryCatalog();
        catalog.initialize("other", Map.of("metrics-reporter-impl", Silent.class.getName()));
        catalog.createNamespace(Namespace.of("db"));
        table = catalog.createTable(TableIdentifier.of("db", "t"), schema, spec, properties);
    }

    void create(Schema schema, Map<String, String> properties) {
        create(schema, PartitionSpec.unpartitioned(), properties);
    }

    static Record record(StructType type, Object... values) {
        Record record = GenericRecord.create(type);
        IntStream.range(0, values.length).forEach(i -> record.set(i, values[i]));
        return record;
    }

    Record row(Object... values) {
        return record(table.schema().asStruct(), values);
    }

    StructLike partition(Object... values) {
        PartitionData partition = new PartitionData(table.spec().partitionType());
        IntStream.range(0, values.length).forEach(i -> partition.set(i, values[i]));
        return partition;
    }

    OutputFile newFile(String extension) {
        return table.io().newOutputFile(table.location() + "/data/" + UUID.randomUUID() + extension);
    }

    DataFile append(List<Record> rows) throws IOException {
        return append(table.schema(), null, rows);
    }

    DataFile append(Schema written, StructLike partition, List<Record> rows) throws IOException {
        DataWriter<Record> writer = Parquet.writeData(newFile(".parquet"))
                .forTable(table)
                .schema(written)
                .withPartition(partition)
                .createWriterFunc(GenericParquetWriter::create)
                .build();
        try (writer) {
            rows.forEach(writer::write);
        }
        table.newAppend().appendFile(writer.toDataFile()).commit();
        return writer.toDataFile();
    }

    DivisibleCursor scan(int... columns) {
        return scan(table.schema(), columns);
    }

    /** Reads a relation that was made when the table had the schema {@code known}. */
    DivisibleCursor scan(Schema known, int... columns) {
        TableMetadata metadata = ((BaseTable) table).operations().current();
        LakeTable lake = relations.computeIfAbsent(
                List.of(metadata, known),
                key -> new LakeTable(
                        "the table",
                        metadata,
                        table.io(),
                        known.columns().stream()
                                .map(field -> new LakeTable.Column(
                                        field,
                                        SqlTypes.of(List.of(field)).get(0).type()))
                                .toList(),
                        new SnapshotPins()));
        return (DivisibleCursor) lake.scan(
                new History(History.Subject.ROWS, null), columns, new ScanResources(allocator, budget, checkCancelled));
    }

    List<String> read(int... columns) {
        return rowsOf(scan(columns));
    }

    List<String> readAll() {
        return read(IntStream.range(0, table.schema().columns().size()).toArray());
    }

    /** The rows that are read, which may be more than the condition is true for. */
    List<String> readFor(Expression condition, int... columns) {
        DivisibleCursor cursor = scan(columns);
        cursor.restrict(condition);
        return rowsOf(cursor);
    }

    static List<String> rowsOf(BatchCursor cursor) {
        List<String> rows = new ArrayList<>();
        try (cursor) {
            cursor.drainTo(batch -> IntStream.range(0, batch.size())
                    .forEach(row -> rows.addAll(Collections.nCopies((int) batch.weight(row), show(batch, row)))));
        }
        return rows;
    }

    private static String show(Batch batch, int row) {
        StringJoiner text = new StringJoiner("|");
        for (int i = 0; i < batch.width(); i++) {
            text.add(TextForm.show(
                    Datum.of(batch.column(i).type(), batch.column(i).get(row, new Cell())), ZoneOffset.UTC));
        }
        return text.toString();
    }

    public static final class Silent implements MetricsReporter {
        @Override
        public void report(MetricsReport report) {}
    }
}
