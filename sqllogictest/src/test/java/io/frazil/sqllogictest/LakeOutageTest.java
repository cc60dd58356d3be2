package io.frazil.sqllogictest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.option.Options;
import io.frazil.iceberg.catalog.CatalogSettings;
import io.frazil.iceberg.catalog.Catalogs;
import io.frazil.iceberg.catalog.FakeRestCatalog;
import io.frazil.iceberg.catalog.FakeS3;
import io.frazil.iceberg.catalog.FakeService;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An outside catalog and S3 go away, hang, lose replies and apply commits late. No row is lost or doubled. */
final class LakeOutageTest {
    private static final String APPEND = "type = 'append-only'";
    private static final String UPSERT = "type = 'upsert', primary_key = 'id'";

    @TempDir
    Path home;

    private final FakeS3 s3 = new FakeS3();
    private final FakeRestCatalog rest = new FakeRestCatalog("s3://lake/rest");
    private final EmbeddedFrazil frazil = new EmbeddedFrazil();
    private final Map<String, String> options = new HashMap<>(s3.options());
    private Client client = new Client(frazil.connect());
    private boolean upserts;
    private int steps;

    LakeOutageTest() throws Exception {}

    @AfterEach
    void stop() throws Exception {
        try (s3;
                rest;
                frazil) {
            client.close();
        }
    }

    @Test
    void aSinkOutlastsItsRestCatalogAndS3() throws Exception {
        outlastsFaults("rest", false);
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource({"rest, true", "storage, false", "storage, true", "jdbc, true"})
    void soDoesEveryOtherKind(String catalog, boolean upserting) throws Exception {
        outlastsFaults(catalog, upserting);
    }

    @Test
    @Tag("full")
    void aJdbcCatalogCanBeInPostgres() throws Exception {
        try (Postgres postgres = new Postgres();
                Client catalog = new Client(postgres.newDatabase().connect())) {
            options.putAll(Map.of(
                    "catalog.type", "jdbc",
                    "catalog.uri", catalog.connection().getMetaData().getURL(),
                    "warehouse.path", "s3://lake/tables"));
            client.run(
                    "CREATE TABLE t (id bigint) APPEND ONLY",
                    "CREATE MATERIALIZED VIEW v AS SELECT max(id) AS newest FROM t",
                    createSink());
            change();
            flushAndCompare();

            catalog.run("ALTER TABLE iceberg_tables RENAME TO hidden");
            change();
            client.await("SELECT state = 'retrying' FROM frazil_catalog.sinks");
            catalog.run("ALTER TABLE hidden RENAME TO iceberg_tables");
            flushAndCompare();
        }
    }

    @Test
    void aCatalogThatIsAwayRefusesOnlyTheNewSink() throws Exception {
        options.putAll(rest.options());
        rest.away = true;
        client.run("CREATE TABLE t (id bigint) APPEND ONLY");
        client.assertFails(createSink(), "08001", "could not reach the REST catalog at " + rest.address());
        assertThat(client.rows("SHOW SINKS")).isEmpty();
    }

    private void outlastsFaults(String catalog, boolean upserting) throws Exception {
        upserts = upserting;
        options.put("warehouse.path", "s3://lake/tables");
        switch (catalog) {
            case "rest" -> options.putAll(rest.options());
            case "jdbc" ->
                options.putAll(Map.of("catalog.type", "jdbc", "catalog.uri", "jdbc:sqlite:" + home + "/c.db"));
            default -> options.put("catalog.type", catalog);
        }
        client.run(
                "CREATE TABLE t (id bigint)" + (upserts ? "" : " APPEND ONLY"),
                "CREATE MATERIALIZED VIEW v AS SELECT max(id) AS newest FROM t",
                createSink());
        change();
        flushAndCompare();

        outage(s3);
        silence(s3);
        if (catalog.equals("rest")) {
            silence(rest);
            outage(rest);
        }
        if (!catalog.equals("jdbc")) {
            FakeService committing = catalog.equals("rest") ? rest : s3;
            committing.repliesToLose.set(2);
            change();
            flushAndCompare();
            assertThat(committing.repliesToLose.get()).isLessThan(2);

            committing.repliesToLose.set(0);
            committing.delayNextCommit();
            change();
            flushAndCompare();
            change();
            flushAndCompare();
        }
        assertThat(s3.objects.values())
                .map(content -> new String(content, StandardCharsets.ISO_8859_1))
                .noneMatch(content -> content.contains(FakeS3.SECRET_KEY) || content.contains(rest.token));
    }

    /** Views stay fresh, and the server restarts, while a service is away. */
    private void outage(FakeService service) throws Exception {
        service.away = true;
        change();
        client.await("SELECT state = 'retrying' FROM frazil_catalog.sinks");
        assertThat(client.row("SELECT last_error FROM frazil_catalog.sinks")).contains(service.address());
        change();
        client.close();
        frazil.restart(false);
        client = new Client(frazil.connect());
        change();
        service.away = false;
        flushAndCompare();
    }

    /** Views, checkpoints, a restart and cancellations go on while a service hangs. */
    private void silence(FakeService service) throws Exception {
        CompletableFuture<Void> asked = service.hang();
        change();
        asked.join();
        change();
        client.run("CHECKPOINT");
        client.close();
        frazil.restart(false);
        client = new Client(frazil.connect());
        client.run("SET statement_timeout = 200");
        client.assertFails("SELECT sum(id) FROM s", "57014", "statement timeout");
        client.assertFails("FLUSH", "57014", "statement timeout");
        client.run("RESET statement_timeout");
        change();
        assertThat(client.row("SELECT state FROM frazil_catalog.sinks")).isEqualTo("running");
        service.wake();
        flushAndCompare();
    }

    private void change() throws SQLException {
        steps++;
        client.run("INSERT INTO t SELECT generate_series(" + (steps * 10 - 9) + ", " + steps * 10 + ")");
        if (upserts) {
            client.run("DELETE FROM t WHERE id % 10 = " + (steps % 9 + 1));
        }
        assertThat(client.row("SELECT newest FROM v")).isEqualTo(Integer.toString(steps * 10));
    }

    private void flushAndCompare() throws Exception {
        client.run("FLUSH");
        List<String> expected = client.rows("SELECT id FROM t ORDER BY id");
        assertThat(client.rows("SELECT id FROM s ORDER BY id")).isEqualTo(expected);
        Table table = new BaseTable(
                new Catalogs(new Storage(new LocalDisk(), failure -> {}), home)
                        .open(CatalogSettings.of(new Options(options)))
                        .find("public", "s", location -> {})
                        .orElseThrow(),
                "s",
                report -> {});
        assertThat(Lake.ids(table, table.currentSnapshot()))
                .map(String::valueOf)
                .isEqualTo(expected);
    }

    private String createSink() {
        return options.entrySet().stream()
                .map(option -> option.getKey() + " = '" + option.getValue() + "'")
                .collect(joining(
                        ", ",
                        "CREATE SINK s FROM t WITH (connector = 'iceberg', commit_interval = '1 second', "
                                + (upserts ? UPSERT : APPEND) + ", ",
                        ")"));
    }
}
