package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.parquet.Parquet;

/** Upsert sinks of a key and a value, beside a map of what their query holds. */
abstract class UpsertFixture extends SinkFixture {
    static final List<Field> PAIR = List.of(new Field("k", SqlType.INT8), new Field("v", SqlType.TEXT));
    static final String COMPACTION = "enable_compaction";
    static final String MAX_AGE = "snapshot_expiration_max_age_millis";

    final Map<Long, String> model = new TreeMap<>();
    final Random random = new Random(7);
    long lastEpoch;

    static SinkDefinition upsert(String... options) {
        return define(
                "pairs",
                PAIR,
                Stream.concat(Stream.of("type", "upsert", "primary_key", "k"), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** Gives a key another value, or with null deletes it. */
    void set(BatchConsumer sink, long key, String value) {
        String old = value == null ? model.remove(key) : model.put(key, value);
        if (old != null) {
            add(sink, PAIR, -1, Long.toString(key), old);
        }
        if (value != null) {
            add(sink, PAIR, 1, Long.toString(key), value);
        }
    }

    void changeAtRandom(Sink sink, int changes, int keys) {
        for (int i = 0; i < changes; i++) {
            set(sink, random.nextInt(keys), random.nextInt(4) == 0 ? null : "v" + random.nextInt(3));
        }
    }

    void publish(Sink sink) {
        publish(sink, ++lastEpoch);
    }

    void commit(Sink sink) {
        publish(sink);
        sink.flush().join();
    }

    SteppedSink stepped(SinkDefinition definition, SinkState state) {
        return new SteppedSink(warehouse, plainStorage, home.resolve("stepped"), definition, state);
    }

    /** As many as make a compaction due. */
    void commitEightFiles(SteppedSink sink) {
        for (int key = 0; key < 8; key++) {
            set(sink, key, "first");
            set(sink, key + 100, "first");
            sink.endAndCommit();
        }
    }

    List<String> operations(SinkDefinition definition) {
        return StreamSupport.stream(table(definition).snapshots().spliterator(), false)
                .map(Snapshot::operation)
                .toList();
    }

    List<String> modelRows() {
        return model.entrySet().stream()
                .map(row -> row.getKey() + "|" + row.getValue())
                .sorted()
                .toList();
    }

    /** The rows that Iceberg's own reader finds. */
    List<String> committedRows(SinkDefinition definition) {
        return records(definition).stream()
                .map(row -> row.get(0) + "|" + row.get(1))
                .sorted()
                .toList();
    }

    void assertCommitted(SinkDefinition definition) {
        assertThat(committedRows(definition)).isEqualTo(modelRows());
    }

    /** Does what Spark's compaction would to an unpartitioned table, and turns the rows around. */
    void compactAsAnotherEngine(SinkDefinition definition) {
        Table table = table(definition);
        List<Record> rows = new ArrayList<>(records(definition));
        Collections.reverse(rows);
        RewriteFiles rewrite =
                table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
        for (FileScanTask task : tasks(table.newScan())) {
            rewrite.deleteFile(task.file());
            task.deletes().forEach(rewrite::deleteFile);
        }
        rewrite.addFile(writeAsAnotherEngine(table, rows)).commit();
    }

    static DataFile writeAsAnotherEngine(Table table, List<Record> rows) {
        String location = table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet");
        try {
            DataWriter<Record> file = Parquet.writeData(table.io().newOutputFile(location))
                    .forTable(table)
                    .createWriterFunc(GenericParquetWriter::create)
                    .build();
            try (file) {
                rows.forEach(file::write);
            }
            return file.toDataFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
