package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;

/** Pools, savepoints, prepared statements and many connections, through the JDBC driver. Stopping the server finds leaks. */
final class JdbcSessionsTest {
    private EmbeddedFrazil frazil;
    private Client sql;

    @BeforeEach
    void start() throws Exception {
        frazil = new EmbeddedFrazil();
        sql = new Client(frazil.connect());
        sql.run("CREATE TABLE t (id int PRIMARY KEY, body text)");
    }

    @AfterEach
    void stop() throws Exception {
        sql.close();
        frazil.close();
    }

    @Test
    void aPoolServesTransactionsAndRewrittenBatches() throws Exception {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(frazil.url() + "&reWriteBatchedInserts=true");
        config.setAutoCommit(false);
        config.setSchema("public");
        config.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
        config.setMaximumPoolSize(3);
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            List<Callable<Integer>> loads = IntStream.range(0, 12)
                    .<Callable<Integer>>mapToObj(part -> () -> load(pool, part))
                    .toList();
            for (Future<Integer> loaded : threads.invokeAll(loads)) {
                assertThat(loaded.get()).isEqualTo(300);
            }
        } finally {
            threads.shutdown();
        }
        assertThat(sql.row("SELECT count(*), count(body) FROM t")).isEqualTo("1800 | 900");
    }

    /** The odd parts are left for the pool to roll back. */
    private static int load(HikariDataSource pool, int part) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
            for (int row = 0; row < 300; row++) {
                insert.setInt(1, part * 1000 + row);
                insert.setString(2, row % 2 == 0 ? null : "x");
                insert.addBatch();
            }
            int count = insert.executeBatch().length;
            if (part % 2 == 0) {
                connection.commit();
            }
            return count;
        }
    }

    @Test
    void aServerSideStatementFollowsTheCatalog() throws SQLException {
        sql.run("INSERT INTO t VALUES (1, 'a')");
        try (Connection connection = DriverManager.getConnection(frazil.url() + "&prepareThreshold=1");
                PreparedStatement select = connection.prepareStatement("SELECT * FROM t WHERE id = ?")) {
            select.setInt(1, 1);
            assertThat(width(select) + width(select)).isEqualTo(4);
            sql.run("DROP TABLE t", "CREATE TABLE t AS SELECT 1 AS id, 'b' AS body");
            assertThat(width(select)).isEqualTo(2);
            sql.run("ALTER TABLE t ADD COLUMN more int");
            assertThat(width(select)).isEqualTo(3);
            new Client(connection).run("DEALLOCATE ALL");
            assertThat(width(select)).isEqualTo(3);
            connection.setAutoCommit(false);
            assertThat(width(select)).isEqualTo(3);
            sql.run("ALTER TABLE t DROP COLUMN more");
            assertThatThrownBy(() -> width(select)).hasMessageContaining("cached plan must not change result type");
        }
    }

    private static int width(PreparedStatement select) throws SQLException {
        try (ResultSet rows = select.executeQuery()) {
            assertThat(rows.next()).isTrue();
            return rows.getMetaData().getColumnCount();
        }
    }

    @Test
    void autosaveGoesOnAfterAnErrorThatNamesItsConstraint() throws SQLException {
        try (Client saving =
                new Client(DriverManager.getConnection(frazil.url() + "&autosave=always&cleanupSavepoints=true"))) {
            saving.connection().setAutoCommit(false);
            saving.run("INSERT INTO t VALUES (1)");
            PSQLException error =
                    catchThrowableOfType(PSQLException.class, () -> saving.run("INSERT INTO t VALUES (2), (1)"));
            assertThat(error.getServerErrorMessage().getConstraint()).isEqualTo("t_pkey");
            saving.run("INSERT INTO t VALUES (3)");
            saving.connection().commit();
        }
        assertThat(sql.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "3");
    }

    @Test
    void aResultEndsWithARollbackToAnEarlierSavepoint() throws SQLException {
        sql.connection().setAutoCommit(false);
        Savepoint savepoint = sql.connection().setSavepoint();
        sql.run("INSERT INTO t SELECT generate_series(1, 5000)");
        try (Statement statement = sql.connection().createStatement()) {
            statement.setFetchSize(2000);
            ResultSet rows = statement.executeQuery("SELECT id FROM t");
            sql.connection().rollback(savepoint);
            SQLException error = catchThrowableOfType(SQLException.class, () -> {
                while (rows.next()) {
                    assertThat(rows.getInt(1)).isPositive();
                }
            });
            assertThat(error.getSQLState()).isEqualTo("34000");
        }
    }

    @Test
    void settingsAreReportedAsTheyChangeAndChangeBack() throws SQLException {
        PGConnection reported = sql.connection().unwrap(PGConnection.class);
        sql.run("BEGIN", "SET application_name = 'outer'", "SAVEPOINT s", "SET application_name = 'inner'");
        assertThat(reported.getParameterStatus("application_name")).isEqualTo("inner");
        sql.run("ROLLBACK TO s", "COMMIT");
        assertThat(reported.getParameterStatus("application_name")).isEqualTo("outer");
    }

    @Test
    void aTransactionThatIdlesTooLongIsEnded() throws Exception {
        try (Client idle = new Client(frazil.connect())) {
            idle.run("SET idle_in_transaction_session_timeout = 1", "BEGIN; INSERT INTO t VALUES (1)");
            Client.await("the end of the connection", () -> !idle.connection().isValid(10));
        }
        assertThat(sql.row("SELECT count(*) FROM t")).isEqualTo("0");
    }

    @Test
    void aThousandConnectionsHoldNoThreads() throws Exception {
        int threadsBefore = Thread.activeCount();
        List<Client> clients = new ArrayList<>();
        try {
            while (clients.size() < 1000) {
                clients.add(new Client(DriverManager.getConnection(frazil.url() + "&sslmode=disable")));
            }
            for (Client client : clients) {
                client.run("BEGIN");
                assertThat(client.row("SELECT count(*) FROM t")).isEqualTo("0");
            }
            assertThat(Thread.activeCount() - threadsBefore).isLessThan(200);
        } finally {
            for (Client client : clients) {
                client.close();
            }
        }
    }

    @Test
    void aStatementThatIsStoppedLeavesNothingBehind() throws Exception {
        String endless = "INSERT INTO t SELECT g, repeat('x', 500) FROM generate_series(1, 2000000000) g";
        sql.run("SET statement_timeout = 200");
        assertThat(catchThrowableOfType(SQLException.class, () -> sql.run(endless))
                        .getSQLState())
                .isEqualTo("57014");
        try (Client leaving = new Client(frazil.connect())) {
            leaving.connection().setNetworkTimeout(Runnable::run, 200);
            assertThatThrownBy(() -> leaving.run(endless)).isInstanceOf(SQLException.class);
        }
        sql.run("RESET statement_timeout", "INSERT INTO t VALUES (1)");
        assertThat(sql.row("SELECT count(*) FROM t")).isEqualTo("1");
    }
}
