package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** What a server with the least memory accepts and refuses. */
final class MemoryLimitsTest {
    private static final long MEMORY_BYTES = 32 << 20;

    @Test
    void transactionsLargerThanMemoryCommitAndAreReplayed() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil(MEMORY_BYTES)) {
            try (Client first = new Client(frazil.connect());
                    Client second = new Client(frazil.connect())) {
                first.run(
                        "CREATE TABLE t (id int PRIMARY KEY, x text)",
                        "CREATE MATERIALIZED VIEW v AS SELECT count(*), sum(length(x)) FROM t");
                first.run(
                        "BEGIN",
                        "INSERT INTO t SELECT g * 7919 % 40000, repeat('x', 1000) FROM generate_series(1, 40000) g",
                        "SAVEPOINT s");
                assertThat(stateOf(first, "INSERT INTO t VALUES (12345, 'taken')"))
                        .isEqualTo("23505");
                first.run("ROLLBACK TO s", "TRUNCATE t", "ROLLBACK TO s", "UPDATE t SET x = 'y' WHERE id % 2 = 0");
                first.run("DECLARE held CURSOR WITH HOLD FOR SELECT count(*) FROM t WHERE x = 'y'");
                second.run("INSERT INTO t VALUES (-1, '')");
                first.run("COMMIT");
                assertThat(first.row("FETCH held")).isEqualTo("20000");
                assertThat(second.row("SELECT * FROM v")).isEqualTo("40001 | 20020000");
                second.run("CHECKPOINT", "UPDATE t SET x = left(x, 500) WHERE id % 4 = 1");
            }
            frazil.restart(true);
            try (Client sql = new Client(frazil.connect())) {
                assertThat(sql.row("SELECT * FROM v")).isEqualTo("40001 | 15020000");
                assertThat(sql.row("SELECT count(*), sum(length(x)) FROM t")).isEqualTo("40001 | 15020000");
            }
        }
    }

    @Test
    void collectedValuesKeepTheirOrderBeyondTheirShareOfMemory() throws Exception {
        String digest = """
                SELECT sum(length(x)), md5(string_agg(md5(x), '' ORDER BY k))
                FROM (SELECT g %% 7 AS k, string_agg(lpad(g::text, 500), ',' %s) AS x
                      FROM generate_series(1, 8000) g GROUP BY 1) AS groups""";
        try (EmbeddedFrazil frazil = new EmbeddedFrazil(MEMORY_BYTES);
                Client sql = new Client(frazil.connect())) {
            assertThat(sql.row(digest.formatted("")))
                    .startsWith("4007993 | ")
                    .isEqualTo(sql.row(digest.formatted("ORDER BY g")));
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
