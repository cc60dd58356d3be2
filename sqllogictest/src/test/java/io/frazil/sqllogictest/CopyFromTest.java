package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** COPY FROM STDIN, through the JDBC driver. */
final class CopyFromTest {
    private static EmbeddedFrazil frazil;
    private static Client sql;
    private static CopyManager copies;

    @BeforeAll
    static void start() throws Exception {
        frazil = new EmbeddedFrazil();
        sql = new Client(frazil.connect());
        copies = sql.connection().unwrap(PGConnection.class).getCopyAPI();
    }

    @AfterAll
    static void stop() throws Exception {
        sql.close();
        frazil.close();
    }

    @BeforeEach
    void createTable() throws Exception {
        sql.run("DROP TABLE IF EXISTS t CASCADE", "CREATE TABLE t (id int PRIMARY KEY, body text)");
    }

    static List<Arguments> goodFiles() {
        return List.of(
                arguments("", "1\ta\\tb\\\\\\101\\x42\\q\n2\t\\N\n3\t\\\\N\n", "a\tb\\ABq,∅,\\N"),
                arguments("", "1\ta\\\nb\r\n2\t\r\n\\.\r\n", "a\nb,"),
                arguments("DELIMITER AS '|' NULL AS ''", "1|a\\|b\n2|", "a|b,∅"),
                arguments("CSV", "1,\"a,\"\"b\"\"\"\n2,\n3,\"\"\n4, x \"y\" z\n5,\"\\.\"\n", "a,\"b\",∅,, x y z,\\."),
                arguments("(FORMAT csv, HEADER match)", "\uFEFF\"id\",body\r\n1,\"a\r\nb\"\r\n2,雪", "a\r\nb,雪"),
                arguments("CSV HEADER", "anything\r1,a\r2,b\r", "a,b"),
                arguments("CSV", "1,a\r\n2,b\n\n\r\n", "a,b"),
                arguments("(FORMAT csv, DELIMITER ';', QUOTE '''', ESCAPE '\\')", "1;'a;\\'\\\\\\b'\n", "a;'\\\\b"),
                arguments("(FORMAT csv, FORCE_NULL (body))", "1,\"\"\n2,\n", "∅,∅"),
                arguments("CSV FORCE NOT NULL body", "1,\"\"\n2,\n", ","),
                arguments("(FORMAT csv, NULL 'NA', FREEZE on)", "1,NA\n2,\"NA\"\n3,\n", "∅,NA,"),
                arguments("CSV WHERE id > 1 AND body <> 'c'", "1,a\n2,b\n3,c\n4,\n", "b"));
    }

    @ParameterizedTest
    @MethodSource("goodFiles")
    void aFileLoadsHoweverItIsCutIntoMessages(String options, String file, String bodies) throws Exception {
        for (int messageBytes : new int[] {1, 4096}) {
            copies.copyIn("COPY t FROM STDIN " + options, new ByteArrayInputStream(file.getBytes(UTF_8)), messageBytes);
            assertThat(sql.row("SELECT '[' || string_agg(coalesce(body, '∅'), ',' ORDER BY id) || ']' = $$[" + bodies
                            + "]$$ FROM t"))
                    .isEqualTo("t");
            sql.run("TRUNCATE t");
        }
    }

    static List<Arguments> badFiles() {
        return List.of(
                arguments("", "1\ta\nx\tb\n", "22P02", "line 2, column id: \"x\""),
                arguments("CSV", "1,\"a\nb\"\n2\n", "22P04", "line 3: \"2\""),
                arguments("CSV", "1,a,b\n", "22P04", "line 1: \"1,a,b\""),
                arguments("CSV", "1;a\n", "22P04", "line 1: \"1;a\""),
                arguments("CSV", "1,a\n\n2,b\n", "22P04", "line 2"),
                arguments("CSV", "1,a\n2,\"b", "22P04", "line 2"),
                arguments("CSV", "1,a\n2,b\rc\n", "22P04", "line 2"),
                arguments("(FORMAT csv, HEADER match)", "body,id\n", "22P04", "line 1: \"body,id\""),
                arguments("", "1\ta\\.b\n", "22P04", "line 1"),
                arguments("", "1\t\\377\n", "22021", "line 1, column body: \"\uFFFD\""),
                arguments("CSV", "1,a\n2,b\n1,c\nx,d\n", "23505", "line 3"),
                arguments("CSV", "1,a\n,b\n", "23502", "line 2"),
                arguments("CSV WHERE 1 / (id - 2) < 5", "1,a\n2,b\n3,c\n", "22012", "line 2"),
                arguments("(FORMAT csv, HEADER match)", "", "22P04", "line 1"),
                arguments("BINARY", "1,a\n2,b\n3,c\n", "22P04", "line 1"));
    }

    @ParameterizedTest
    @MethodSource("badFiles")
    void anErrorSaysWhereItIsAndLoadsNothing(String options, String file, String state, String place) throws Exception {
        ServerErrorMessage error = failure("COPY t FROM STDIN " + options, file.getBytes(UTF_8));
        assertThat(error.getSQLState() + " " + error.getWhere()).isEqualTo(state + " COPY t, " + place);
        assertThat(sql.row("SELECT count(*) FROM t")).isEqualTo("0");
    }

    @Test
    void anotherEncodingMustBeDeclared() throws Exception {
        byte[] file = "1,é€\n".getBytes(Charset.forName("windows-1252"));
        assertThat(failure("COPY t FROM STDIN CSV", file).getHint()).contains("ENCODING");
        assertThat(failure("COPY t FROM STDIN CSV", "1,a\n".getBytes(UTF_16)).getMessage())
                .contains("UTF-16");
        copy("COPY t FROM STDIN (FORMAT csv, ENCODING 'WIN1252')", file);
        assertThat(sql.row("SELECT body FROM t")).isEqualTo("é€");
    }

    @Test
    void rowsAreCompletedAndChecked() throws Exception {
        sql.run(
                "DROP TABLE t",
                "CREATE TABLE t (a int CHECK (a < 3000), b text DEFAULT 'x', c int GENERATED ALWAYS AS (a * 2) STORED, d int)");
        sql.run("CREATE MATERIALIZED VIEW v AS SELECT count(*), min(b), sum(c), count(d) AS d FROM t");
        assertThat(copy("COPY t (a) FROM STDIN", numbers(2000))).isEqualTo(2000);
        ServerErrorMessage error = failure("COPY t (a) FROM STDIN", numbers(5000));
        assertThat(error.getSQLState() + " " + error.getWhere()).isEqualTo("23514 COPY t, line 3000");
        assertThat(failure("COPY t (a, c) FROM STDIN", new byte[0]).getSQLState())
                .isEqualTo("42P10");
        assertThat(sql.row("SELECT * FROM v")).isEqualTo("2000 | x | 4002000 | 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "csv", "binary"})
    void whatIsCopiedOutCanBeCopiedIn(String format) throws Exception {
        sql.run("DROP TABLE t", """
                CREATE TABLE t AS SELECT g % 2 = 0 AS a, g::int2 AS b, g * 1.5::float8 AS c, g / 7.0 AS d,
                    nullif(repeat(E'"\\\\\\t\\r\\n,雪', g % 4), E'"\\\\\\t\\r\\n,雪') AS e, '\\x005c'::bytea AS f, DATE '2026-01-01' + g AS g,
                    now() AS h, g * INTERVAL '1 day 1.5 s' AS i, ARRAY['a,"b', NULL] AS j, jsonb_build_object('k', g) AS k,
                    gen_random_uuid() AS l FROM generate_series(1, 2500) g""");
        List<String> before = sql.rows("SELECT * FROM t ORDER BY b");
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        copies.copyOut("COPY t TO STDOUT (FORMAT " + format + ")", file);
        sql.run("TRUNCATE t");
        String load = "COPY t FROM STDIN (FORMAT " + format + ")";
        if (format.equals("binary")) {
            assertThat(failure(load, Arrays.copyOf(file.toByteArray(), file.size() - 5))
                            .getWhere())
                    .isEqualTo("COPY t, line 2500, column l");
        }
        assertThat(copy(load, file.toByteArray())).isEqualTo(2500);
        assertThat(sql.rows("SELECT * FROM t ORDER BY b")).isEqualTo(before);
    }

    @Test
    void aCopyThatIsGivenUpLoadsNothing() throws Exception {
        CopyIn copy = copies.copyIn("COPY t (id) FROM STDIN");
        copy.writeToCopy(numbers(3000), 0, numbers(3000).length);
        copy.cancelCopy();
        try (Client other = new Client(frazil.connect())) {
            CopyIn abandoned =
                    other.connection().unwrap(PGConnection.class).getCopyAPI().copyIn("COPY t (id) FROM STDIN");
            abandoned.writeToCopy(numbers(3000), 0, numbers(3000).length);
            abandoned.flushCopy();
            other.connection().abort(Runnable::run);
        }
        assertThat(copy("COPY t (id) FROM STDIN", numbers(2))).isEqualTo(2);
        assertThat(sql.row("SELECT count(*) FROM t")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'rows.csv'", "PROGRAM 'true'"})
    void theServerReadsNoFileAndRunsNoProgram(String source) {
        assertThatThrownBy(() -> sql.run("COPY t FROM " + source))
                .hasMessageContaining("on the server is not supported");
    }

    private static byte[] numbers(int count) {
        StringBuilder lines = new StringBuilder();
        for (int number = 1; number <= count; number++) {
            lines.append(number).append('\n');
        }
        return lines.toString().getBytes(UTF_8);
    }

    private static long copy(String statement, byte[] file) throws Exception {
        return copies.copyIn(statement, new ByteArrayInputStream(file));
    }

    private static ServerErrorMessage failure(String statement, byte[] file) {
        return catchThrowableOfType(PSQLException.class, () -> copy(statement, file))
                .getServerErrorMessage();
    }
}
