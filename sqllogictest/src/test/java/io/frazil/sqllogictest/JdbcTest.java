package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PSQLException;

/** What programs do with the PostgreSQL JDBC driver, beyond plain statements. */
final class JdbcTest {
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

    @ParameterizedTest
    @ValueSource(strings = {"prepareThreshold=-1", "binaryTransfer=false", "preferQueryMode=simple"})
    void valuesComeBackAsTheyWereSet(String option) throws SQLException {
        sql.run("""
                CREATE TABLE t (a boolean, b smallint, c int, d bigint, e real, f float8, g numeric, h text, i bytea,
                                j uuid, k date, l time, m timestamp, n timestamptz)""");
        List<Object> values = List.of(
                true,
                Short.MIN_VALUE,
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                1.1f,
                -1e-300,
                new BigDecimal("-12345678901234567890123.004500"),
                "it's \\ 雪 🌊",
                new byte[] {0, -1, 92},
                UUID.fromString("f47ac10b-58cc-4372-a567-0e02b2c3d479"),
                LocalDate.parse("1969-12-31"),
                LocalTime.parse("23:59:59.999999"),
                LocalDateTime.parse("1999-12-31T23:59:59.000001"),
                OffsetDateTime.parse("2026-03-29T01:30:00.123456Z"));
        try (var connection = DriverManager.getConnection(frazil.url() + "&" + option);
                var insert = connection.prepareStatement("INSERT INTO t VALUES (?" + ",?".repeat(13) + ")");
                var select = connection.prepareStatement("SELECT * FROM t WHERE d = ? OR d IS NULL ORDER BY d")) {
            for (int i = 0; i < values.size(); i++) {
                insert.setObject(i + 1, values.get(i));
            }
            insert.executeUpdate();
            for (int i = 0; i < values.size(); i++) {
                insert.setObject(i + 1, null);
            }
            insert.executeUpdate();
            select.setLong(1, Long.MAX_VALUE);
            ResultSet rows = select.executeQuery();
            assertThat(rows.next()).isTrue();
            for (int i = 0; i < values.size(); i++) {
                Object value = values.get(i);
                Object read = value instanceof byte[] ? rows.getBytes(i + 1) : rows.getObject(i + 1, value.getClass());
                assertThat(read).isEqualTo(value);
            }
            assertThat(rows.next()).isTrue();
            for (int i = 0; i < values.size(); i++) {
                assertThat(rows.getObject(i + 1)).isNull();
            }
        }
    }

    @Test
    void aBatchIsOneTransaction() throws SQLException {
        sql.run("CREATE TABLE t (id int PRIMARY KEY)", "CREATE MATERIALIZED VIEW n AS SELECT count(*) FROM t");
        try (PreparedStatement insert = sql.connection().prepareStatement("INSERT INTO t VALUES (?)")) {
            for (int id = 0; id < 1000; id++) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).hasSize(1000).containsOnly(1);
            for (int id : new int[] {-1, 7, -2}) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            assertThat(catchThrowableOfType(BatchUpdateException.class, insert::executeBatch)
                            .getSQLState())
                    .isEqualTo("23505");
        }
        assertThat(sql.row("SELECT * FROM n")).isEqualTo("1000");
    }

    @Test
    void aResultThatIsFetchedInPartsKeepsItsMoment() throws SQLException {
        sql.run("CREATE TABLE t AS SELECT g AS id FROM generate_series(1, 10000) g");
        sql.connection().setAutoCommit(false);
        try (Statement statement = sql.connection().createStatement();
                Client other = new Client(frazil.connect())) {
            statement.setFetchSize(100);
            ResultSet rows = statement.executeQuery("SELECT id FROM t");
            other.run("DROP TABLE t");
            long sum = 0;
            while (rows.next()) {
                sum += rows.getInt(1);
            }
            assertThat(sum).isEqualTo(50_005_000);
        }
    }

    @Test
    void generatedKeysAndMetadataAreGiven() throws SQLException {
        sql.run("CREATE TABLE t (id int DEFAULT 7, amount numeric(12,2))");
        try (PreparedStatement insert =
                sql.connection().prepareStatement("INSERT INTO t (amount) VALUES (?)", new String[] {"id", "amount"})) {
            assertThat(insert.getParameterMetaData().getParameterTypeName(1)).isEqualTo("numeric");
            insert.setInt(1, 3);
            insert.executeUpdate();
            ResultSet keys = insert.getGeneratedKeys();
            assertThat(keys.next()).isTrue();
            assertThat(keys.getInt("id") + " " + keys.getString("amount")).isEqualTo("7 3.00");
            assertThat(keys.getMetaData().getScale(2)).isEqualTo(2);
        }
    }

    @Test
    void anErrorHasItsStateAndItsPositionInCharacters() {
        PSQLException error = catchThrowableOfType(PSQLException.class, () -> sql.run("SELECT '🌊雪', missing"));
        assertThat(error.getSQLState()).isEqualTo("42703");
        assertThat(error.getServerErrorMessage().getPosition()).isEqualTo(14);
    }

    @Test
    void aQueryTimeoutCancelsOnlyItsStatement() throws SQLException {
        try (Statement statement = sql.connection().createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute("SELECT sum(g) FROM generate_series(1, 1e15::bigint) g"))
                    .hasMessageContaining("canceling statement");
        }
        assertThat(sql.row("SELECT 1")).isEqualTo("1");
    }

    @Test
    void ordersOfEveryCompressionReachTheViewAndAgeOut() throws Exception {
        sql.run("CREATE TOPIC orders WITH (partitions = 3)", Orders.SOURCE, Orders.VIEW, Orders.SINK);
        long sent = 0;
        for (String compression : List.of("none", "gzip", "snappy", "lz4", "zstd")) {
            Orders.send(frazil.bootstrap(), compression, sent, sent + 6);
            sent += 6;
        }
        sql.await("SELECT count(*) = 30 FROM orders_to_iceberg");
        assertThat(sql.rows("SELECT * FROM live_metrics ORDER BY revenue DESC"))
                .containsExactlyInAnyOrder("r0 | 10 | 12.50", "r1 | 10 | 12.50", "r2 | 10 | 12.50");

        frazil.advance(Duration.ofDays(100 * 365));
        sql.await("SELECT count(*) = 0 FROM live_metrics");
    }
}
