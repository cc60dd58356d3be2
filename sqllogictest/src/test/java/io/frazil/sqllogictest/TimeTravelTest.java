package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What depends on the identifiers and times of snapshots, which a script cannot know. */
final class TimeTravelTest {
    private EmbeddedFrazil frazil;
    private Client sql;

    @BeforeEach
    void start() throws Exception {
        frazil = new EmbeddedFrazil();
        sql = new Client(frazil.connect());
    }

    @AfterEach
    void stop() throws Exception {
        sql.close();
        frazil.close();
    }

    @Test
    void readsEachSnapshotByIdentifierAndByTime() throws SQLException {
        List<Long> snapshots = commitThree();
        sql.run("CREATE SOURCE outside WITH (connector = 'iceberg', table.name = 'lake')");
        for (String relation : List.of("lake", "outside")) {
            for (int i = 0; i < snapshots.size(); i++) {
                long id = snapshots.get(i);
                String time =
                        value("SELECT to_json(committed_at) #>> '{}' FROM lake$snapshots WHERE snapshot_id = ?", id);
                String expected = Integer.toString(i + 1);
                assertThat(value("SELECT max(id) FROM " + relation + " FOR SYSTEM_VERSION AS OF ?", id))
                        .isEqualTo(expected);
                assertThat(value("SELECT count(*) FROM " + relation + "$files FOR SYSTEM_VERSION AS OF " + id))
                        .isEqualTo(expected);
                assertThat(value(
                                "SELECT count(*) FROM " + relation + " FOR SYSTEM_TIME AS OF ?",
                                OffsetDateTime.parse(time)))
                        .isEqualTo(expected);
            }
        }
        assertThat(value(
                        "SELECT count(*) FROM lake FOR SYSTEM_VERSION AS OF ? a, lake FOR SYSTEM_VERSION AS OF ? b",
                        snapshots.get(1),
                        snapshots.get(2)))
                .isEqualTo("6");
    }

    @Test
    void aSinkThatIsRolledBackKeepsItsPlace() throws Exception {
        List<Long> snapshots = commitThree();
        String rollback = "ALTER SINK lake ROLLBACK TO SNAPSHOT ";
        sql.assertFails(rollback + snapshots.get(0), "55000", "must be paused");
        sql.run("ALTER SINK lake PAUSE");
        sql.run("INSERT INTO events VALUES (4)");
        sql.run("CREATE MATERIALIZED VIEW counted AS SELECT count(*) FROM lake");
        sql.assertFails(rollback + snapshots.get(0), "2BP01", "sink reads it");
        sql.run("DROP MATERIALIZED VIEW counted");
        sql.assertFails(rollback + 42, "22023", "has no snapshot 42");

        sql.run(rollback + snapshots.get(0));
        assertThat(ids("lake")).isEqualTo("{1,4}");
        sql.run(rollback + snapshots.get(1));
        sql.run(rollback + snapshots.get(1));
        sql.close();
        frazil.restart(true);
        sql = new Client(frazil.connect());
        assertThat(ids("lake")).isEqualTo("{1,2,4}");

        sql.run("CREATE MATERIALIZED VIEW copied AS TABLE lake");
        sql.run("ALTER SINK lake RESUME");
        sql.run("INSERT INTO events VALUES (5)");
        sql.run("FLUSH");
        assertThat(ids("lake FOR SYSTEM_TIME AS OF 'infinity'")).isEqualTo("{1,2,4,5}");
        assertThat(ids("copied")).isEqualTo("{1,2,4,5}");
    }

    @Test
    @Tag("full")
    void anUpsertSinkEqualsItsQueryWhileCommitsCompactionsAndExpiriesLand() throws Exception {
        sql.run("CREATE TABLE stock (id int PRIMARY KEY, units int)");
        sql.run("""
                CREATE SINK lake FROM stock WITH (connector = 'iceberg', type = 'upsert', primary_key = 'id',
                  snapshot_expiration_max_age_millis = 1)""");
        CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> {
            try (Client writer = new Client(frazil.connect())) {
                for (int round = 0; round < 24; round++) {
                    writer.run("INSERT INTO stock SELECT i * 7 % 300, " + round + " FROM generate_series(" + round * 20
                            + ", " + (round * 20 + 59) + ") i ON CONFLICT (id) DO UPDATE SET units = excluded.units");
                    writer.run(round % 4 == 0 ? "CHECKPOINT" : "SELECT");
                    writer.run("FLUSH");
                    writer.run("DELETE FROM stock WHERE id % 11 = " + round % 11);
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
        do {
            assertThat(value("SELECT count(*) FROM ((TABLE lake EXCEPT ALL TABLE stock)"
                            + " UNION ALL (TABLE stock EXCEPT ALL TABLE lake))"))
                    .isEqualTo("0");
        } while (!writing.isDone());
        writing.join();
    }

    @Test
    void aSourceReadsTheTablesOfOutsideCatalogs(@TempDir Path warehouse) throws SQLException {
        commitThree();
        String inFolder = "connector = 'iceberg', catalog.type = 'storage', warehouse.path = '" + warehouse + "'";
        sql.run("CREATE SINK written FROM events WITH (" + inFolder + ", partition_by = 'id')", "FLUSH");
        sql.run("CREATE SOURCE by_path WITH (" + inFolder + ", table.name = 'written')");
        sql.run("CREATE SOURCE by_rest WITH (connector = 'iceberg', catalog.type = 'rest', catalog.uri = '"
                + frazil.httpAddress() + "', table.name = 'lake')");

        assertThat(ids("by_path JOIN by_rest USING (id) WHERE id > 1")).isEqualTo("{2,3}");
        assertThat(value("SELECT min(partition) FROM by_path$files")).isEqualTo("id=1");
    }

    private List<Long> commitThree() throws SQLException {
        sql.run("CREATE TABLE events (id int) APPEND ONLY");
        sql.run("CREATE SINK lake FROM events WITH (connector = 'iceberg', enable_compaction = false)");
        List<Long> snapshots = new ArrayList<>();
        for (int id = 1; id <= 3; id++) {
            sql.run("INSERT INTO events VALUES (" + id + ")");
            sql.run("FLUSH");
            snapshots.add(Long.valueOf(value("SELECT snapshot_id FROM lake$snapshots WHERE is_current")));
        }
        return snapshots;
    }

    private String ids(String relation) throws SQLException {
        return value("SELECT array_agg(id ORDER BY id) FROM " + relation);
    }

    private String value(String query, Object... parameters) throws SQLException {
        try (Connection connection = frazil.connect();
                PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                rows.next();
                return rows.getString(1);
            }
        }
    }
}
