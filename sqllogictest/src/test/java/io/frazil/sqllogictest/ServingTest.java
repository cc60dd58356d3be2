package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.postgresql.util.PSQLException;

/** What scripts cannot show of reads: parameters, the places of errors, and cursors that stay open. */
class ServingTest {
    @Test
    void preparedReadFindsRowsOfAnySizeWhereverTheyAreStored() throws Exception {
        try (EmbeddedFrazil server = new EmbeddedFrazil()) {
            try (Connection connection = server.connect()) {
                run(connection, "CREATE TABLE t (id int PRIMARY KEY, body text)");
                run(connection, "INSERT INTO t SELECT g, repeat('x', g * g) FROM generate_series(1, 100) g");
                readEveryRow(connection);
            }
            server.restart(false);
            try (Connection connection = server.connect()) {
                readEveryRow(connection);
            }
        }
    }

    @Test
    void errorPointsAtItsOwnConstantThoughThePlanIsShared() throws Exception {
        try (EmbeddedFrazil server = new EmbeddedFrazil();
                Connection connection = server.connect()) {
            run(connection, "CREATE TABLE t (id int PRIMARY KEY, day date)");
            run(connection, "SELECT * FROM t WHERE id = 1 AND day = '2026-01-01'");
            String faulty = "SELECT * FROM t WHERE id = 123456 AND day = 'soon'";

            assertThatThrownBy(() -> run(connection, faulty))
                    .isInstanceOfSatisfying(
                            PSQLException.class,
                            error -> assertThat(error.getServerErrorMessage().getPosition())
                                    .isEqualTo(faulty.indexOf("'soon'") + 1));
        }
    }

    @Test
    void oldestIdleCursorsAreEndedOnceTogetherTheyKeepTooMuch() throws Exception {
        List<Connection> readers = new ArrayList<>();
        try (EmbeddedFrazil server = new EmbeddedFrazil(32 << 20);
                Connection writer = server.connect()) {
            run(writer, "CREATE TABLE t (id int PRIMARY KEY, body text)");
            run(writer, "INSERT INTO t SELECT g, '' FROM generate_series(1, 2000) g");
            for (int round = 0; round < 8; round++) {
                server.advance(Duration.ofSeconds(1));
                run(writer, "CHECKPOINT");
                run(writer, "UPDATE t SET body = repeat('" + round + "', 1000)");
                readers.add(server.connect());
                run(readers.get(round), "BEGIN; DECLARE c CURSOR FOR SELECT id FROM t; FETCH 1 FROM c");
            }

            run(readers.get(7), "FETCH 1 FROM c");
            assertThatThrownBy(() -> run(readers.get(0), "FETCH 1 FROM c")).isInstanceOf(SQLException.class);
            for (Connection reader : readers) {
                reader.close();
            }
        }
    }

    private static void readEveryRow(Connection connection) throws SQLException {
        try (PreparedStatement read = connection.prepareStatement("SELECT body FROM t WHERE id = ?")) {
            for (int id = 0; id <= 100; id++) {
                read.setInt(1, id);
                List<String> bodies = new ArrayList<>();
                try (ResultSet rows = read.executeQuery()) {
                    while (rows.next()) {
                        bodies.add(rows.getString(1));
                    }
                }
                assertThat(bodies).isEqualTo(id == 0 ? List.of() : List.of("x".repeat(id * id)));
            }
        }
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
