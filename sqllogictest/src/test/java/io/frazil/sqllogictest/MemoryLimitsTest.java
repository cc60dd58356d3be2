package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** What a server with the least memory accepts and refuses. */
final class MemoryLimitsTest {
    private static final long MEMORY_BYTES = 32 << 20;

    @Test
    void openTransactionsShareOneLimit() throws Exception {
        String large = "INSERT INTO t SELECT repeat('x', 1000) FROM generate_series(1, 8000)";
        try (EmbeddedFrazil frazil = new EmbeddedFrazil(MEMORY_BYTES);
                Client first = new Client(frazil.connect());
                Client second = new Client(frazil.connect())) {
            first.run("CREATE TABLE t (x text)", "BEGIN", large);
            assertThat(stateOf(second, large)).isEqualTo("53200");
            second.run("INSERT INTO t VALUES ('small')");
            first.run("COMMIT");
            second.run(large);
            assertThat(second.row("SELECT count(*) FROM t")).isEqualTo("16001");
        }
    }

    @Test
    void aRowTooLargeToReplayIsRefused() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client sql = new Client(frazil.connect())) {
            sql.run("CREATE TABLE t (x text)", "INSERT INTO t VALUES (repeat('x', 9000000))");
            assertThat(stateOf(sql, "UPDATE t SET x = x || x")).isEqualTo("54000");
            assertThat(sql.row("SELECT length(x) FROM t")).isEqualTo("9000000");
        }
    }

    private static String stateOf(Client client, String statement) {
        return catchThrowableOfType(SQLException.class, () -> client.run(statement))
                .getSQLState();
    }
}
