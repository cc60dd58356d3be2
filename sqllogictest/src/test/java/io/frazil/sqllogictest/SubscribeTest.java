package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.copy.CopyOut;

class SubscribeTest {
    private EmbeddedFrazil frazil;
    private Client writer;
    private Client reader;

    @BeforeEach
    void start() throws Exception {
        frazil = new EmbeddedFrazil();
        connect();
        writer.run(
                "CREATE TABLE t (id int PRIMARY KEY, n int)",
                "INSERT INTO t VALUES (1, 5), (2, 5)",
                "CREATE MATERIALIZED VIEW v AS SELECT 10 / n AS q FROM t");
    }

    @AfterEach
    void stop() throws Exception {
        writer.close();
        reader.close();
        frazil.close();
    }

    @Test
    void givesASnapshotAndThenEachEpochsNetChanges() throws Exception {
        declare("v");
        assertThat(withoutEpochs(fetch())).containsExactly("2 2");
        writer.run("UPDATE t SET n = 4", "UPDATE t SET n = 1 WHERE id = 1", "DELETE FROM t WHERE id = 1");
        assertThat(withoutEpochs(reader.rows("FETCH 1 c"))).containsExactly("-1 2");
        assertThat(withoutEpochs(reader.rows("FETCH 100 c"))).containsExactly("1 10", "-1 10");
        assertThat(reader.rows("FETCH 100 c WITH (timeout = '10 ms')")).isEmpty();
    }

    @Test
    void reachesADriverWithAFetchSizeAtEachEpoch() throws Exception {
        reader.connection().setAutoCommit(false);
        try (Statement statement = reader.connection().createStatement()) {
            statement.setFetchSize(1000);
            ResultSet rows = statement.executeQuery("SUBSCRIBE t WITH (SNAPSHOT = false, PROGRESS)");
            assertThat(rows.next()).isTrue();
            long start = rows.getLong("epoch");
            assertThat(rows.getLong("diff")).isZero();
            writer.run("INSERT INTO t VALUES (3, 1)");
            for (String expected : List.of("1 3", "0 null")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getLong("epoch")).isEqualTo(start + 1);
                assertThat(rows.getString("diff") + " " + rows.getString("id")).isEqualTo(expected);
            }
        }
    }

    @Test
    void streamsThroughCopyUntilItIsCancelled() throws Exception {
        CopyOut copy = reader.copy().copyOut("COPY (SUBSCRIBE v) TO STDOUT CSV");
        assertThat(new String(copy.readFromCopy(), UTF_8)).endsWith(",2,2\n");
        writer.run("INSERT INTO t VALUES (3, 1)");
        assertThat(new String(copy.readFromCopy(), UTF_8)).endsWith(",1,10\n");
        reader.cancel();
        assertThatThrownBy(copy::readFromCopy).hasMessageContaining("user request");
        reader.run("SET statement_timeout = '20ms'");
        reader.assertFails("SUBSCRIBE v", "57014", "statement timeout");
    }

    @Test
    void endsAfterTheLastGoodEpoch() throws Exception {
        declare("v WITH (SNAPSHOT = false)");
        writer.run("INSERT INTO t VALUES (3, 1)", "INSERT INTO t VALUES (4, 0), (5, 2)");
        assertThat(withoutEpochs(fetch())).containsExactly("1 10");
        reader.assertFails("FETCH c", "22012", "division by zero");
        reader.assertFails("SUBSCRIBE v", "22012", "division by zero");

        declare("t WITH (SNAPSHOT = false)");
        writer.run(
                "ALTER TABLE t ADD COLUMN twice int AS id * 2",
                "DELETE FROM t WHERE id = 4",
                "ALTER TABLE t DROP COLUMN twice");
        assertThat(withoutEpochs(fetch())).containsExactly("-1 4 0");
        reader.assertFails("FETCH c", "55000", "columns of table t have changed");

        declare("v WITH (SNAPSHOT = false)");
        writer.run("DROP MATERIALIZED VIEW v");
        reader.assertFails("FETCH c", "42P01", "was dropped");
    }

    @Test
    void resumesWithinTheRetentionAndNeverAcrossAGap() throws Exception {
        reader.assertFails("SUBSCRIBE v AS OF 1", "72000", "no longer kept");
        reader.assertFails("SUBSCRIBE v AS OF 999", "22023", "has not happened");
        writer.run("ALTER MATERIALIZED VIEW v SET (change_retention = '1 minute')");
        declare("v");
        long first = epochOf(fetch());
        writer.run("INSERT INTO t VALUES (3, 1)");
        long second = epochOf(fetch());
        frazil.advance(Duration.ofMinutes(2));
        restart(true);
        writer.run("INSERT INTO t VALUES (4, 2)");
        reader.assertFails("SUBSCRIBE v AS OF " + first, "72000", "earliest epoch to resume from is " + second);
        declare("v AS OF " + second);
        assertThat(withoutEpochs(fetch())).containsExactly("1 5");
    }

    @Test
    void keepsChangesOnlyWhileASubscriberMightComeBack() throws Exception {
        assertThat(logs()).isZero();
        declare("v");
        reader.run("CLOSE c");
        writer.run("INSERT INTO t VALUES (3, 1)", "CHECKPOINT");
        assertThat(logs()).isOne();
        frazil.advance(Duration.ofHours(2));
        writer.run("INSERT INTO t VALUES (4, 1)", "CHECKPOINT");
        Client.await("the server to get there", () -> logs() == 0);
    }

    @Test
    void disconnectsASubscriberThatStopsReading() throws Exception {
        writer.run("CREATE MATERIALIZED VIEW wide AS SELECT repeat('x', 10000) || generate_series(1, 3000)");
        try (Client idle = new Client(frazil.connect());
                Client last = new Client(frazil.connect())) {
            reader.run("SET subscriber_timeout = '100ms'");
            CopyOut blocked = reader.copy().copyOut("COPY (SUBSCRIBE wide) TO STDOUT");
            idle.run("SET subscriber_timeout = '100ms'", "DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE t");
            // Looking at the other two would count as reading, so this one tells when their time is up.
            last.run("SET subscriber_timeout = '2s'", "DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE t");
            Client.await("a disconnection", () -> !last.connection().isValid(10));
            idle.assertFails("FETCH c", "57P05", "stopped reading");
            assertThatThrownBy(() -> {
                        for (int row = 0; row < 3000; row++) {
                            blocked.readFromCopy();
                        }
                    })
                    .isInstanceOf(SQLException.class);
        }
    }

    @Test
    void subscribesToASourceButNotToAPlainView() throws Exception {
        writer.run(
                "CREATE SOURCE s (n int) WITH (connector = 'kafka', topic = 's') FORMAT PLAIN ENCODE JSON",
                "CREATE VIEW plain AS TABLE t");
        reader.assertFails("SUBSCRIBE plain", "0A000", "view plain");
        frazil.produce("s", 0, List.of("{\"n\": 1}"));
        writer.run("FLUSH");
        declare("s");
        frazil.produce("s", 0, List.of("{\"n\": 2}"));
        writer.run("FLUSH");
        assertThat(withoutEpochs(fetch())).containsExactly("1 1", "1 2");
    }

    private void declare(String subscription) throws SQLException {
        reader.run("CLOSE ALL", "DECLARE c CURSOR WITH HOLD FOR SUBSCRIBE " + subscription);
    }

    private List<String> fetch() throws SQLException {
        return reader.rows("FETCH ALL c WITH (timeout = '0s')");
    }

    private static List<String> withoutEpochs(List<String> rows) {
        return rows.stream()
                .map(row -> row.split(" \\| ", 2)[1].replace(" |", ""))
                .toList();
    }

    private static long epochOf(List<String> rows) {
        return Long.parseLong(rows.get(0).substring(0, rows.get(0).indexOf(' ')));
    }

    private long logs() throws IOException {
        Path folder = frazil.dataFolder().resolve("changes");
        try (Stream<Path> logs = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
            return logs.count();
        }
    }

    private void restart(boolean crash) throws Exception {
        writer.close();
        reader.close();
        frazil.restart(crash);
        connect();
    }

    private void connect() throws SQLException {
        writer = new Client(frazil.connect());
        reader = new Client(frazil.connect());
    }
}
