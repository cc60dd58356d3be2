package io.frazil.sqllogictest;

import static io.frazil.sqllogictest.BackedUpServer.produce;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backups of a running server, and their reconciliation with Iceberg tables that have gone on. */
final class RestoreTest {
    private static final String SOURCE =
            "CREATE SOURCE events (id bigint) WITH (connector = 'kafka', topic = 'events') FORMAT PLAIN ENCODE JSON";
    private static final String HISTORY =
            "SELECT count(*), count(DISTINCT id), max(id) FROM history FOR SYSTEM_TIME AS OF now()";

    @TempDir
    Path home;

    private BackedUpServer server;
    private String lake;

    @BeforeEach
    void start() throws Exception {
        server = new BackedUpServer(home);
        lake = "connector = 'iceberg', catalog.type = 'storage', warehouse.path = '" + home.resolve("lake") + "'";
    }

    @AfterEach
    void stop() throws Exception {
        server.close();
    }

    @Test
    void aBackupUnderWritesIsOneMomentWithAllThatWasAcknowledged() throws Exception {
        run(
                "CREATE TABLE t (id bigint PRIMARY KEY)",
                "CREATE MATERIALIZED VIEW v AS SELECT count(*) AS n FROM t",
                "CREATE SINK history FROM t WITH (connector = 'iceberg', force_append_only = true)",
                "CREATE SINK sent FROM t WITH (connector = 'kafka', topic = 'events', force_append_only = true)"
                        + " FORMAT PLAIN ENCODE JSON",
                SOURCE);
        AtomicInteger acknowledged = new AtomicInteger();
        AtomicBoolean writing = new AtomicBoolean(true);
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            try (Client sql = server.connect()) {
                for (int id = 1; writing.get(); acknowledged.set(id++)) {
                    sql.run("INSERT INTO t VALUES (" + id + ")", id % 7 == 0 ? "FLUSH; CHECKPOINT" : "");
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
        Client.await("some rows", () -> acknowledged.get() > 20 || writer.isDone());
        int before = acknowledged.get();
        server.backUp("backup", "INSERT INTO t VALUES (-1)", "FLUSH", "CHECKPOINT");
        writing.set(false);
        writer.join();

        assertThat(server.restore("backup")).isEmpty();

        run("FLUSH");
        int rows = Integer.parseInt(row("SELECT max(id) FROM t"));
        assertThat(rows).isGreaterThanOrEqualTo(before);
        assertThat(row("SELECT count(*), (TABLE v), (SELECT count(*) FROM events) FROM t"))
                .isEqualTo(rows + " | " + rows + " | " + rows);
        Table table = Lake.table(server.folder(), "history");
        assertThat(Lake.ids(table, table.currentSnapshot()))
                .isEqualTo(LongStream.rangeClosed(1, rows).boxed().toList());
    }

    @Test
    void anAppendedTableKeepsItsRowsAndGetsNewRecordsAtTheSameOffsets() throws Exception {
        run("CREATE TOPIC events WITH (partitions = 2)", SOURCE, "CREATE SINK history FROM events WITH (" + lake + ")");
        send(0, 10);
        run("ALTER SOURCE events PAUSE");
        send(10, 20);
        server.backUp("backup");
        run("ALTER SOURCE events RESUME", "ALTER SOURCE events ADD COLUMN later text");
        send(20, 30);

        for (int written : new int[] {30, 34}) {
            assertThat(server.restore("backup")).contains("has " + (written - 20) + " rows that the restored inputs");

            assertThat(row("SELECT count(*) FROM history")).isEqualTo(Integer.toString(written));
            run("ALTER SOURCE events RESUME");
            send(written, written + 4);
            assertThat(row(HISTORY)).isEqualTo("%d | %1$d | %d".formatted(written + 4, written + 3));
            assertThat(row("SELECT count(*) FROM events")).isEqualTo("24");
        }
    }

    @Test
    @Tag("full")
    void anOutsideTopicIsReadAgainUpToEachTablesMarker() throws Exception {
        try (EmbeddedFrazil broker = new EmbeddedFrazil();
                Client other = new Client(broker.connect())) {
            other.run("CREATE TOPIC events WITH (partitions = 3)");
            run(
                    SOURCE.replace("topic =", "properties.bootstrap.server = '" + broker.bootstrap() + "', topic ="),
                    "CREATE MATERIALIZED VIEW v AS SELECT count(*) FROM events",
                    "CREATE SINK history FROM events WITH (" + lake + ")",
                    "CREATE SINK slower FROM events WITH (" + lake + ")");
            produce(broker.bootstrap(), "events", 0, 100);
            run("FLUSH");
            server.backUp("backup");
            produce(broker.bootstrap(), "events", 100, 200);
            run("FLUSH", "ALTER SINK slower PAUSE");
            produce(broker.bootstrap(), "events", 200, 300);
            run("FLUSH", "ALTER SINK history PAUSE");
            produce(broker.bootstrap(), "events", 300, 400);

            assertThat(server.restore("backup"))
                    .contains("sink history", "sink slower")
                    .doesNotContain("inputs");

            run("FLUSH");
            assertThat(row(HISTORY)).isEqualTo("400 | 400 | 399");
            assertThat(row(HISTORY.replace("history", "slower"))).isEqualTo("400 | 400 | 399");
            assertThat(row("TABLE v")).isEqualTo("400");
        }
    }

    @Test
    @Tag("full")
    void anUpsertTableEndsEqualToItsQuery() throws Exception {
        String upsert = "CREATE SINK %s FROM t WITH (" + lake + ", type = 'upsert', primary_key = 'id'%s)";
        run(
                "CREATE TABLE t (id bigint PRIMARY KEY, n int)",
                "INSERT INTO t SELECT generate_series(1, 5), 0",
                upsert.formatted("rewound", ""),
                upsert.formatted("expired", ", snapshot_expiration_max_age_millis = 1000"),
                "CREATE MATERIALIZED VIEW above AS SELECT count(*) FROM expired",
                "FLUSH",
                "CHECKPOINT",
                upsert.formatted("uncommitted", ", commit_interval = '1 hour'"),
                "UPDATE t SET n = 1 WHERE id = 1");
        String snapshot = row("SELECT snapshot_id FROM \"expired$snapshots\" WHERE is_current");
        server.backUp("backup");
        run("DELETE FROM t WHERE id = 2", "INSERT INTO t VALUES (9, 9)", "FLUSH");
        Client.await("expiry", () -> {
            run("UPDATE t SET n = n + 1", "FLUSH", "CHECKPOINT");
            return row("SELECT count(*) FROM \"expired$snapshots\" WHERE snapshot_id = " + snapshot)
                    .equals("0");
        });

        assertThat(server.restore("backup"))
                .contains("rewound: its table is rolled back", "uncommitted: its table is rolled back", "written anew");

        for (String change : new String[] {"", "UPDATE t SET n = 7 WHERE id = 2; DELETE FROM t WHERE id = 3"}) {
            run(change, change.isEmpty() ? "" : "FLUSH");
            for (String sink : new String[] {"rewound", "expired", "uncommitted"}) {
                assertThat(server.sql().rows("SELECT * FROM " + sink + " FOR SYSTEM_TIME AS OF now() ORDER BY id"))
                        .isEqualTo(server.sql().rows("SELECT * FROM t ORDER BY id"));
            }
            assertThat(row("TABLE above")).isEqualTo(change.isEmpty() ? "5" : "4");
        }
    }

    @Test
    @Tag("full")
    void inPlaceTheWarehouseStaysAndAnArchiveGivesRecordsBack() throws Exception {
        run(
                "CREATE TOPIC events WITH (archive = 'iceberg', segment.ms = 1000)",
                SOURCE,
                "CREATE SINK history FROM events WITH (connector = 'iceberg')");
        send(0, 10);
        server.backUp("backup");
        run("ALTER TOPIC events SET (partitions = 2)");
        send(10, 30);
        server.sql().await("SELECT sum(archived_offset) = 30 FROM frazil_catalog.archives");

        assertThat(server.restoreInPlace("backup"))
                .contains("is now in", "warehouse is kept", "20 records")
                .doesNotContain("inputs");

        send(30, 40);
        assertThat(row(HISTORY)).isEqualTo("40 | 40 | 39");
        assertThat(row("SELECT count(*), count(DISTINCT id) FROM events")).isEqualTo("40 | 40");
        server.sql().await("SELECT sum(archived_offset) = 40 FROM frazil_catalog.archives");
    }

    @Test
    @Tag("full")
    void aSinkThatWouldCloseAWindowTwiceIsPaused() throws Exception {
        run("""
                CREATE TABLE t (at timestamp, WATERMARK FOR at AS at) APPEND ONLY;
                CREATE SINK hours AS SELECT window_start, count(*) FROM TUMBLE(t, at, INTERVAL '1 hour') GROUP BY 1
                EMIT ON WINDOW CLOSE WITH (%s)""".formatted(lake), "INSERT INTO t VALUES ('2020-01-01 00:10')");
        server.backUp("backup");
        run("INSERT INTO t VALUES ('2020-01-01 01:10')", "FLUSH");

        assertThat(server.restore("backup")).contains("sink hours: paused");

        run("INSERT INTO t VALUES ('2020-01-01 01:20')", "FLUSH");
        assertThat(row("SELECT count(*) FROM hours FOR SYSTEM_TIME AS OF now()"))
                .isEqualTo("1");
    }

    @Test
    @Tag("full")
    void aCaptureBehindItsSlotStopsAndItsSinkIsPaused() throws Exception {
        try (Postgres postgres = new Postgres("-c fsync=off -c wal_level=logical");
                Client origin = new Client(postgres.connect("postgres"))) {
            origin.run("CREATE TABLE t (id bigint PRIMARY KEY)", "INSERT INTO t VALUES (1)");
            run(
                    "CREATE SOURCE shop WITH (connector = 'postgres-cdc', hostname = '127.0.0.1', port = "
                            + postgres.port()
                            + ", username = 'frazil', password = 'hunter2', database.name = 'postgres')",
                    "CREATE TABLE t (*) FROM shop TABLE 'public.t'",
                    "CREATE SINK history FROM t WITH (" + lake + ", force_append_only = true)",
                    "FLUSH");
            server.backUp("backup");
            origin.run("INSERT INTO t VALUES (2)");
            String position = origin.row("SELECT pg_current_wal_lsn()");
            run("FLUSH", "CHECKPOINT");
            origin.await("SELECT confirmed_flush_lsn >= '" + position + "' FROM pg_replication_slots");

            assertThat(server.restore("backup")).contains("sink history: paused");

            server.sql().assertFails("FLUSH", "55000", "changes would be missed");
            assertThat(row(HISTORY)).isEqualTo("2 | 2 | 2");
        }
    }

    @Test
    @Tag("full")
    void noServerOpensAnUnfinishedRestoreAndItCanBeRunAgain() throws Exception {
        run(SOURCE, "CREATE SINK history FROM events WITH (" + lake + ")");
        send(0, 10);
        server.backUp("backup");
        send(10, 20);
        Path hint = home.resolve("lake/public/history/metadata/version-hint.text");
        String version = Files.readString(hint);

        assertThatThrownBy(() -> server.restore("backup", "misspelt")).hasMessageContaining("has no sink");
        assertThatThrownBy(server::start).hasMessageContaining("has not finished");
        assertThat(server.restore("backup", "history")).contains("sink history: stopped");
        assertThat(row("SELECT last_error FROM frazil_catalog.sinks")).contains("the restore stopped it");
        assertThat(hint).hasContent(version);

        assertThatThrownBy(() -> server.restore("backup", "misspelt")).hasMessageContaining("has no sink");
        assertThat(server.restoreInPlace("backup")).contains("goes on after them");
        send(20, 25);
        assertThat(row(HISTORY)).isEqualTo("25 | 25 | 24");
    }

    private void send(int from, int to) throws SQLException {
        produce(server.bootstrap(), "events", from, to);
        run("FLUSH");
    }

    private void run(String... statements) throws SQLException {
        server.sql().run(statements);
    }

    private String row(String query) throws SQLException {
        return server.sql().row(query);
    }
}
