package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ExplainAnalyzeTest {
    private static final String TIME = " time=\\d+\\.\\d{3} ms";
    private static final String STATE = " state=[1-9]\\d* kB";

    private static EmbeddedFrazil frazil;
    private static Client client;

    @BeforeAll
    static void start() throws Exception {
        frazil = new EmbeddedFrazil();
        client = new Client(frazil.connect());
        client.run("CREATE TABLE t (id int PRIMARY KEY, k int)");
        client.run("INSERT INTO t SELECT i, i % 10 FROM generate_series(1, 5000) i");
    }

    @AfterAll
    static void stop() throws Exception {
        client.close();
        frazil.close();
    }

    @Test
    void aQueryShowsRowsTimeAndStateOfEachOperator() throws Exception {
        List<String> plan = client.rows("EXPLAIN ANALYZE SELECT k, count(*) FROM t WHERE k < 3 GROUP BY k");

        assertThat(line(plan, "Aggregate")).containsPattern("\\(actual rows=3" + TIME + STATE + "\\)");
        assertThat(line(plan, "Filter")).containsPattern("\\(actual rows=1500" + TIME + "\\)");
        assertThat(line(plan, "Scan")).contains("rows=5000 ");
        assertThat(plan.get(plan.size() - 1)).matches("Execution Time: \\d+\\.\\d{3} ms");
    }

    @Test
    void roundsOfARecursionAndBothSidesOfALookupAreCounted() throws Exception {
        List<String> plan = client.rows("""
                EXPLAIN (ANALYZE, TIMING OFF, SUMMARY OFF)
                WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 7)
                SELECT k FROM r JOIN t ON id = n""");

        assertThat(line(plan, "Recurs")).contains("rows=7");
        assertThat(line(plan, "Scan")).contains("rows=7");
        assertThat(plan).allMatch(line -> line.contains("(actual rows=") && !line.contains("time"));
    }

    @Test
    void aQueryTakesParameters() throws Exception {
        try (PreparedStatement query =
                client.connection().prepareStatement("EXPLAIN ANALYZE SELECT * FROM t WHERE k = ? LIMIT 7")) {
            query.setInt(1, 4);
            ResultSet plan = query.executeQuery();
            plan.next();
            assertThat(plan.getString("QUERY PLAN")).contains("rows=7 ");
        }
    }

    @Test
    void aWriteIsMade() throws Exception {
        client.run("CREATE TABLE copied (id int)");

        List<String> plan = client.rows("EXPLAIN ANALYZE INSERT INTO copied SELECT id FROM t WHERE k = 0");

        assertThat(plan.get(0)).isEqualToIgnoringCase("INSERT on copied");
        assertThat(plan.get(1)).contains("rows=500 ");
        assertThat(client.row("SELECT count(*) FROM copied")).isEqualTo("500");
    }

    @Test
    void aRunningViewAndSinkShowWhatTheyHaveDoneSoFar() throws Exception {
        client.run("CREATE TABLE events (k int)");
        client.run("CREATE MATERIALIZED VIEW v AS SELECT k, count(*) FROM events WHERE k > 1 GROUP BY k");
        client.run("CREATE SINK s FROM v WITH (connector = 'blackhole')");
        client.run("INSERT INTO events VALUES (1), (2), (2), (3)");
        client.run("INSERT INTO events VALUES (3)");
        client.run("CHECKPOINT");

        List<String> plan = client.rows("EXPLAIN ANALYZE MATERIALIZED VIEW v");

        assertThat(line(plan, "Scan")).contains("rows=5 ");
        assertThat(line(plan, "Filter")).containsPattern("rows=4" + TIME + "\\)");
        assertThat(line(plan, "Aggregate")).containsPattern("rows=4" + TIME + STATE);
        assertThat(line(client.rows("EXPLAIN ANALYZE SINK s"), "Scan")).contains("rows=4 ");

        client.run("CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT k, count(*) FROM events WHERE k > 2 GROUP BY k");
        assertThat(line(client.rows("EXPLAIN ANALYZE MATERIALIZED VIEW v"), "Filter"))
                .contains("rows=2 ");
    }

    @Test
    void whatIsOnlyToBeCreatedCannotBeMeasured() {
        assertRefused("0A000", "EXPLAIN ANALYZE CREATE MATERIALIZED VIEW w AS TABLE t", client);
    }

    @Test
    void whatCouldNotBeRunIsNotRunByExplainingIt() throws Exception {
        try (Client other = new Client(frazil.connect())) {
            other.run("SET default_transaction_read_only = on");
            assertRefused("25006", "EXPLAIN ANALYZE DELETE FROM t", other);
            other.run("RESET default_transaction_read_only");
            other.run("CREATE ROLE stranger");
            other.run("SET ROLE stranger");
            assertRefused("42501", "EXPLAIN ANALYZE TABLE t", other);
            assertRefused("42501", "EXPLAIN ANALYZE DELETE FROM t", other);
            assertRefused("42501", "EXPLAIN ANALYZE INSERT INTO t VALUES (0, 0)", other);
        }
    }

    private static void assertRefused(String state, String sql, Client session) {
        assertThatThrownBy(() -> session.run(sql))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
    }

    private static String line(List<String> plan, String operator) {
        return plan.stream()
                .filter(line -> line.strip().startsWith(operator))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + operator + " in " + plan));
    }
}
