package io.frazil.iceberg;

import io.frazil.core.batch.Batch;
import io.frazil.core.batch.BatchConsumer;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.batch.Workspace;
import io.frazil.core.error.SqlException;
import io.frazil.core.form.TextForm;
import io.frazil.core.option.Options;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.core.value.Cell;
import io.frazil.core.value.Datum;
import io.frazil.iceberg.catalog.EmbeddedCatalog;
import io.frazil.iceberg.scan.ScanResources;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse in a temporary folder, and short ways to feed and read its sinks. Values are written as SQL text. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class SinkFixture {
    static final List<Field> ID = List.of(new Field("id", SqlType.INT8));
    static final long QUOTA = 64L << 20;

    final FaultyLake lake = new FaultyLake();
    final RootAllocator allocator = new RootAllocator();
    final Storage plainStorage = new Storage(new LocalDisk(), failure -> {});
    final List<SqlException> rejections = new ArrayList<>();
    Path home;
    Path root;
    Warehouse warehouse;

    @BeforeEach
    void openWarehouse(@TempDir Path temporary) throws IOException {
        home = temporary.toRealPath().resolve("my data?#");
        root = home.resolve("warehouse");
        warehouse = new Warehouse(new Storage(lake.disk(root), failure -> {}), root, QUOTA, lake::catalog);
    }

    @AfterEach
    void closeWarehouse() {
        warehouse.close();
        allocator.close();
    }

    /** A definition whose commits come only on request, and whose files stay, unless {@code options} (keys and values) say otherwise. */
    static SinkDefinition define(String name, List<Field> columns, String... options) {
        Map<String, String> all =
                new HashMap<>(Map.of("connector", "iceberg", "commit_interval", "1 day", "enable_compaction", "false"));
        for (int i = 0; i < options.length; i += 2) {
            all.put(options[i], options[i + 1]);
        }
        SinkDefinition.Query query = new SinkDefinition.Query(columns, Map.of(), !all.containsKey("force_append_only"));
        return SinkDefinition.of(name, new Options(all), query, notice -> {});
    }

    Sink open(SinkDefinition definition, SinkState state) {
        return open(definition, state, state.end().marker().sinkId());
    }

    Sink open(SinkDefinition definition, SinkState state, String folder) {
        return warehouse.open(
                definition,
                state,
                home.resolve(folder),
                (reason, copies) -> rejections.addAll(Collections.nCopies((int) copies, reason)));
    }

    Sink start(SinkDefinition definition) {
        Sink sink = open(definition, warehouse.prepare(definition));
        sink.start();
        return sink;
    }

    void add(BatchConsumer sink, List<Field> columns, long weight, String... values) {
        try (Workspace workspace = new Workspace(allocator)) {
            Batch batch = workspace.newBatch(Field.types(columns));
            for (int i = 0; i < values.length; i++) {
                if (values[i] == null) {
                    batch.column(i).appendNull();
                } else {
                    TextForm.parse(columns.get(i).type(), values[i], ZoneOffset.UTC)
                            .appendTo(batch.column(i));
                }
            }
            batch.endRow(weight);
            sink.accept(batch);
        }
    }

    /** Publishes an epoch of a sink of {@link #ID}, whose one row is the epoch's number. */
    void epoch(Sink sink, long epoch) {
        add(sink, ID, 1, Long.toString(epoch));
        publish(sink, epoch);
    }

    static void publish(Sink sink, long epoch) {
        sink.endEpoch(epoch, offsets(epoch));
        sink.publish(epoch);
    }

    static List<SourceOffset> offsets(long epoch) {
        return List.of(new SourceOffset("orders", "topic-id", 0, 10 * epoch));
    }

    List<String> read(SinkView view, int... columns) {
        return read(view.scan(columns, ScanResources.inBackground(allocator)));
    }

    static List<String> read(BatchCursor cursor) {
        List<String> rows = new ArrayList<>();
        try (cursor) {
            cursor.drainTo(batch -> IntStream.range(0, batch.size())
                    .forEach(row -> rows.addAll(Collections.nCopies((int) batch.weight(row), show(batch, row)))));
        }
        return rows;
    }

    List<String> read(Sink sink, int width) {
        try (SinkView view = sink.view()) {
            return read(view, IntStream.range(0, width).toArray());
        }
    }

    /** The table as another engine would open it. */
    Table table(SinkDefinition definition) {
        return new BaseTable(
                new EmbeddedCatalog(plainStorage, root)
                        .find(definition.database(), definition.table(), location -> {})
                        .orElseThrow(),
                definition.table(),
                report -> {});
    }

    List<Record> records(SinkDefinition definition) {
        List<Record> records = new ArrayList<>();
        try (CloseableIterable<Record> all =
                IcebergGenerics.read(table(definition)).build()) {
            all.forEach(records::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return records;
    }

    List<Long> committedIds(SinkDefinition definition) {
        return records(definition).stream()
                .map(row -> (Long) row.get(0))
                .sorted()
                .toList();
    }

    /** The files under a table's folder that nothing refers to, and those referred to that are missing. */
    Set<Path> strayFiles(SinkDefinition definition) throws IOException {
        Table table = table(definition);
        Set<String> used = new HashSet<>(ReachableFileUtil.metadataFileLocations(table, false));
        for (Snapshot snapshot : table.snapshots()) {
            used.add(snapshot.manifestListLocation());
            snapshot.allManifests(table.io()).forEach(manifest -> used.add(manifest.path()));
            for (FileScanTask task : tasks(table.newScan().useSnapshot(snapshot.snapshotId()))) {
                used.add(task.file().location());
                task.deletes().forEach(deletes -> used.add(deletes.location()));
            }
        }
        Set<Path> stray = new HashSet<>(filesUnder(path(table.location())));
        used.stream().map(SinkFixture::path).filter(file -> !stray.remove(file)).forEach(stray::add);
        return stray;
    }

    static List<FileScanTask> tasks(TableScan scan) {
        List<FileScanTask> all = new ArrayList<>();
        try (CloseableIterable<FileScanTask> tasks = scan.planFiles()) {
            tasks.forEach(all::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all;
    }

    static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
        }
    }

    static Path path(String location) {
        return Path.of(location.substring("file:".length()));
    }

    private static String show(Batch batch, int row) {
        StringJoiner text = new StringJoiner("|");
        for (int i = 0; i < batch.width(); i++) {
            Datum value = Datum.of(batch.column(i).type(), batch.column(i).get(row, new Cell()));
            text.add(TextForm.show(value, ZoneOffset.UTC));
        }
        return text.toString();
    }
}
