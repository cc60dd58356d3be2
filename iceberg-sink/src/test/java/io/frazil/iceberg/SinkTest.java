package io.frazil.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.frazil.core.batch.BatchCursor;
import io.frazil.core.type.Field;
import io.frazil.core.type.SqlType;
import io.frazil.iceberg.scan.ScanResources;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.junit.jupiter.api.Test;

final class SinkTest extends SinkFixture {
    private static final List<Field> ID_AND_TEXT = List.of(ID.get(0), new Field("body", SqlType.TEXT));

    private final SinkDefinition definition = define("history", ID);

    @Test
    void commitsOnlyPublishedEpochsWithTheirOffsets() {
        Sink sink = start(definition);
        epoch(sink, 1);
        add(sink, ID, 2, "2");
        sink.endEpoch(2, offsets(2));
        sink.flush().join();

        Table table = table(definition);
        Map<String, String> marker = Map.of(
                "frazil.epoch", "1",
                "frazil.offsets", "[{\"topic\":\"orders\",\"topicId\":\"topic-id\",\"partition\":0,\"offset\":10}]");
        assertThat(table.currentSnapshot().summary()).containsAllEntriesOf(marker);
        assertThat(table.properties()).containsAllEntriesOf(marker);
        assertThat(committedIds(definition)).containsExactly(1L);
        assertThat(read(sink, 1)).containsExactly("1", "2", "2");
    }

    @Test
    void commitsByItselfEveryInterval() {
        Sink sink = start(define("history", ID, "commit_interval", "1 second"));
        epoch(sink, 1);
        await(() -> sink.status().committed().epoch() == 1);
        assertThat(committedIds(definition)).containsExactly(1L);
    }

    @Test
    void anEpochWithoutRowsMakesNoSnapshot() {
        Sink sink = start(definition);
        publish(sink, 1);
        sink.flush().join();
        sink.endEpoch(2, offsets(1));
        sink.publish(2);

        assertThat(sink.flush()).isDone();
        assertThat(sink.status().committed().offsets()).isEqualTo(offsets(1));
        assertThat(table(definition).snapshots()).isEmpty();
        assertThat(table(definition).properties()).containsEntry("frazil.epoch", "1");
    }

    @Test
    void aViewStaysExactThroughCommitsTrimmingAndDrop() throws IOException {
        SinkDefinition wide = define("wide", ID_AND_TEXT);
        SinkState created = warehouse.prepare(wide);
        table(wide)
                .updateProperties()
                .set(TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES, "100000")
                .set(TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, "2000000")
                .commit();
        Sink sink = open(wide, created, "wide");
        sink.start();
        add(sink, ID_AND_TEXT, 1, "1", "first");
        publish(sink, 1);
        sink.flush().join();
        add(sink, ID_AND_TEXT, 9000, "2", "x".repeat(1000));
        publish(sink, 2);
        SinkView view = sink.view();
        long rows = 0;
        try (BatchCursor cursor = view.scan(new int[] {0}, ScanResources.inBackground(allocator))) {
            rows += cursor.next().size();
            checkpoint(sink);
            assertThat(spoolBytes("wide")).isGreaterThan(9_000_000);
            for (var batch = cursor.next(); batch != null; batch = cursor.next()) {
                rows += batch.size();
            }
        }
        assertThat(rows).isEqualTo(9001).isEqualTo(view.rows());
        assertThat(read(view)).hasSize(9001);
        view.close();
        checkpoint(sink);
        assertThat(spoolBytes("wide")).isLessThan(1000);

        add(sink, ID_AND_TEXT, 1, "3", "last");
        publish(sink, 3);
        try (SinkView last = sink.view()) {
            sink.drop();
            assertThat(read(last, 1, 0, 1))
                    .hasSize(9002)
                    .startsWith("first|1|first")
                    .endsWith("last|3|last");
        }
        assertThat(home.resolve("wide")).doesNotExist();
        assertThat(records(wide)).hasSize(9002);
    }

    @Test
    void isFullUntilItsRowsAreCommitted() {
        SinkDefinition wide = define("wide", ID_AND_TEXT);
        try (Warehouse small = new Warehouse(plainStorage, root, 1000)) {
            Sink sink = small.open(wide, small.prepare(wide), home.resolve("wide"), (reason, copies) -> {});
            add(sink, ID_AND_TEXT, 1, "1", "x".repeat(1000));
            publish(sink, 1);
            assertThat(sink.isFull()).isTrue();
            sink.start();
            await(() -> !sink.isFull());
        }
    }

    @Test
    void aForcedSinkKeepsWhatEachEpochAddsOnBalance() {
        Sink sink = start(define("history", ID, "force_append_only", "true"));
        add(sink, ID, 1, "1");
        add(sink, ID, -1, "2");
        add(sink, ID, 3, "3");
        add(sink, ID, -1, "1");
        add(sink, ID, -1, "3");
        publish(sink, 1);
        assertThat(read(sink, 1)).containsExactly("3", "3");
    }

    @Test
    void aNewSinkFindsItsPredecessorsMarkerAndRows() throws IOException {
        Sink first = start(definition);
        epoch(first, 7);
        assertThatThrownBy(() -> warehouse.prepare(definition)).hasMessageStartingWith("another sink writes to");
        first.drop();

        ObjectMapper json = new ObjectMapper();
        SinkState state = json.readValue(json.writeValueAsBytes(warehouse.prepare(definition)), SinkState.class);
        assertThat(state.target().predecessor().offsets()).isEqualTo(offsets(7));
        Sink second = open(definition, state);
        second.start();
        epoch(second, 8);
        assertThat(read(second, 1)).containsExactly("7", "8");
        second.flush().join();
        assertThat(committedIds(definition)).containsExactly(7L, 8L);
    }

    @Test
    void refusesAMissingOrDifferentTable() {
        assertThatThrownBy(() -> warehouse.prepare(define("history", ID, "create_table_if_not_exists", "false")))
                .hasMessage("Iceberg table \"public.history\" does not exist");
        warehouse.prepare(definition);
        assertThatThrownBy(() -> warehouse.prepare(define("history", List.of(new Field("id", SqlType.INT4)))))
                .hasMessage("the columns of Iceberg table \"public.history\" do not match the sink's");
    }

    @Test
    void noNameEscapesTheWarehouse() throws IOException {
        for (String name : List.of("..", "../../x", "/tmp/a b%20", "catalog.db", "A", "a")) {
            SinkDefinition odd = define("odd", ID, "database.name", name, "table.name", name);
            warehouse.prepare(odd);
            assertThat(table(odd).location()).matches("file://\\Q" + root + "\\E(/[a-z0-9_-]+){2}");
        }
        assertThat(filesUnder(home)).hasSize(8).allMatch(file -> file.startsWith(root));
    }

    @Test
    void sinksThatArePreparedAtOnceFindTheSameTable() {
        List<CompletableFuture<SinkState>> prepared = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> warehouse.prepare(definition), task -> new Thread(task).start()))
                .limit(4)
                .toList();
        assertThat(prepared.stream().map(state -> state.join().target()).distinct())
                .hasSize(1);
    }

    @Test
    void anOutsideReaderOfTheCatalogNeitherBlocksNorIsBlocked() throws SQLException {
        Sink sink = start(definition);
        try (Connection outside = DriverManager.getConnection(
                        "jdbc:sqlite:" + root.resolve("catalog.db").toUri());
                Statement statement = outside.createStatement()) {
            ResultSet unfinished = statement.executeQuery("SELECT catalog_name, table_namespace FROM iceberg_tables");
            assertThat(unfinished.next()).isTrue();
            assertThat(unfinished.getString(1) + "." + unfinished.getString(2)).isEqualTo("frazil.public");
            epoch(sink, 1);
            sink.flush().join();
        }
        assertThat(committedIds(definition)).containsExactly(1L);
    }

    private static void checkpoint(Sink sink) {
        sink.flush().join();
        SinkState state = sink.freeze();
        sink.syncSpool();
        sink.checkpointed(state);
    }

    private long spoolBytes(String folder) throws IOException {
        return filesUnder(home.resolve(folder)).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
    }
}
