package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Several connections that really run at once. */
final class ConcurrentClientsTest {
    private static final int CLIENTS = 6;
    private static final int ROUNDS = 25;

    private EmbeddedFrazil frazil;
    private Client sql;

    private interface Round {
        void play(Client client, Random random) throws SQLException;
    }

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
    void noUpdateOfOneRowIsLostOrRefused() throws Exception {
        sql.run("CREATE TABLE counter (id int PRIMARY KEY, n int)", "INSERT INTO counter VALUES (1, 0)");
        sql.run("CREATE MATERIALIZED VIEW total AS SELECT sum(n) FROM counter");
        together((client, random) -> client.run(
                random.nextBoolean()
                        ? "UPDATE counter SET n = n + 1"
                        : "INSERT INTO counter VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = counter.n + 1"));
        assertThat(sql.row("SELECT * FROM total")).isEqualTo(Integer.toString(CLIENTS * ROUNDS));
    }

    /** Repeated small writes run on the network threads, and are answered after their commits. */
    @Test
    void smallWritesAreAcknowledgedExactlyWhenTheyCommit() throws Exception {
        sql.run("CREATE TABLE claims (id int PRIMARY KEY, n int)", "INSERT INTO claims VALUES (-1, 0)");
        Set<Integer> claimed = ConcurrentHashMap.newKeySet();
        together((client, random) -> {
            client.run("UPDATE claims SET n = n + 1 WHERE id = -1");
            int id = random.nextInt(2 * ROUNDS);
            try {
                client.run("INSERT INTO claims VALUES (" + id + ", 0)");
                assertThat(claimed.add(id)).isTrue();
            } catch (SQLException e) {
                assertThat(e.getSQLState()).isEqualTo("23505");
            }
            assertThat(client.row("SELECT n FROM claims WHERE id = " + id)).isEqualTo("0");
        });
        assertThat(sql.row("SELECT count(*) - 1, sum(n) FROM claims"))
                .isEqualTo(claimed.size() + " | " + CLIENTS * ROUNDS);
    }

    @Test
    void aStatementThatIsRunAgainKeepsTheSettingsSentWithIt() throws Exception {
        sql.run("CREATE TABLE counter AS SELECT 0 AS n");
        together((client, random) -> client.run(
                "SET app.step = 0", "SET app.step = 2; UPDATE counter SET n = n + current_setting('app.step')::int"));
        assertThat(sql.row("SELECT n FROM counter")).isEqualTo(Integer.toString(2 * CLIENTS * ROUNDS));
    }

    @Test
    void transfersAreSeenWholeOrNotAtAll() throws Exception {
        sql.run("CREATE TABLE accounts (id int PRIMARY KEY, balance int)");
        sql.run("INSERT INTO accounts SELECT g, 100 FROM generate_series(0, 3) g");
        sql.run("CREATE MATERIALIZED VIEW spread AS SELECT sum(balance), min(balance), max(balance) FROM accounts");
        together((client, random) -> {
            client.run("BEGIN");
            client.run("UPDATE accounts SET balance = balance - 7 WHERE id = " + random.nextInt(4));
            client.run("UPDATE accounts SET balance = balance + 7 WHERE id = " + random.nextInt(4));
            runAllowing(List.of("40001"), client, "COMMIT");
            assertThat(client.row("TABLE spread UNION SELECT sum(balance), min(balance), max(balance) FROM accounts"))
                    .startsWith("400 | ");
        });
    }

    @Test
    void definitionsThatRaceLeaveViewsEqualToTheirQueries() throws Exception {
        List<String> statements = List.of(
                "CREATE TABLE t (x int)",
                "CREATE TABLE t AS SELECT 1 AS x",
                "INSERT INTO t VALUES (1), (2)",
                "DELETE FROM t WHERE x = 1",
                "CREATE MATERIALIZED VIEW a AS SELECT x FROM t",
                "CREATE MATERIALIZED VIEW b AS SELECT x FROM a",
                "DROP MATERIALIZED VIEW a CASCADE",
                "DROP TABLE t CASCADE",
                "SELECT * FROM b");
        List<String> races = List.of("40001", "42P01", "42P07");
        together((client, random) -> runAllowing(races, client, statements.get(random.nextInt(statements.size()))));
        for (String statement : statements.subList(0, 6)) {
            runAllowing(List.of("42P07"), sql, statement);
        }
        sql.close();
        frazil.restart(false);
        sql = new Client(frazil.connect());
        assertThat(sql.rows("SELECT * FROM b")).isNotEmpty().isEqualTo(sql.rows("SELECT * FROM t"));
    }

    private static void runAllowing(List<String> states, Client client, String statement) throws SQLException {
        try {
            client.run(statement);
        } catch (SQLException e) {
            if (!states.contains(e.getSQLState())) {
                throw e;
            }
        }
    }

    private void together(Round round) throws Exception {
        List<Callable<Void>> clients = IntStream.range(0, CLIENTS)
                .<Callable<Void>>mapToObj(seed -> () -> {
                    Random random = new Random(seed);
                    try (Client client = new Client(frazil.connect())) {
                        for (int i = 0; i < ROUNDS; i++) {
                            round.play(client, random);
                        }
                    }
                    return null;
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try {
            for (Future<Void> done : threads.invokeAll(clients)) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
