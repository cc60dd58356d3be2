package io.frazil.sql.parser;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.sql.syntax.Definition;
import io.frazil.sql.syntax.Operation;
import io.frazil.sql.syntax.Option;
import io.frazil.sql.syntax.Query;
import io.frazil.sql.syntax.QueryBody;
import io.frazil.sql.syntax.Reference;
import io.frazil.sql.syntax.SessionCommand;
import io.frazil.sql.syntax.Sourced;
import io.frazil.sql.syntax.Statement;
import io.frazil.sql.syntax.Term;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ⇒ ", quoteCharacter = '`', textBlock = """
            10 - 2::int * 3 ⇒ 10 - ((2::int) * 3)
            -a ^ 2 ^ 3 ⇒ ((-a) ^ 2) ^ 3
            a || b + 1 || c ⇒ (a || (b + 1)) || c
            NOT a = b AND c OR d ⇒ ((NOT (a = b)) AND c) OR d
            a = b IS NULL ⇒ (a = b) IS NULL
            a = NOT b ⇒ a = (NOT b)
            a BETWEEN 1 AND 2 AND b ⇒ (a BETWEEN 1 AND 2) AND b
            a LIKE b || c = d ⇒ (a LIKE (b || c)) = d
            a<-1 ⇒ a < (-1)
            a != b ⇒ a <> b
            a OPERATOR(pg_catalog.~) b ⇒ a ~ b
            trim(LEADING 'x' FROM a) ⇒ pg_catalog.ltrim(a, 'x')
            a AT TIME ZONE 'UTC' + b ⇒ pg_catalog.timezone('UTC', a) + b
            a /* x /* y */ z */ +--w ⏎ b ⇒ a + b
            E'\\x41\\101\\u00e9\\'' ⇒ 'AAé'''
            U&'d!0061t!+000061' UESCAPE '!' ⇒ 'data'
            $q$a$$b$q$ ⇒ 'a$$b'
            'a' ⏎ 'b' ⇒ 'ab'
            Ab."Cd" ⇒ "ab"."Cd"
            a::struct<b struct<c int>> ⇒ CAST(a AS struct< b struct< c int4 > >)
            """)
    void readsBothSpellingsAlike(String written, String meant) {
        assertThat(shape(written.replace('⏎', '\n'))).isEqualTo(shape(meant));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ⇒ ", quoteCharacter = '`', textBlock = """
            SELEC 1 ⇒ syntax error at or near "SELEC" ⇒ 1
            SELECT 1 + ⇒ syntax error at end of input ⇒ 11
            SELECT 1 +; ⇒ syntax error at or near ";" ⇒ 11
            SELECT '😀' FROM WHERE ⇒ syntax error at or near "WHERE" ⇒ 17
            SELECT 1 < 2 < 3 ⇒ syntax error at or near "<" ⇒ 14
            SELECT a FROM t ORDER a ⇒ syntax error at or near "a" ⇒ 23
            CREATE TABLE t (order int) ⇒ syntax error at or near "order" ⇒ 17
            INSERT INTO t VALUES (1,) ⇒ syntax error at or near ")" ⇒ 25
            SELECT 'abc ⇒ unterminated quoted string at or near "'abc" ⇒ 8
            SELECT 1x ⇒ trailing junk after numeric literal at or near "1x" ⇒ 8
            """)
    void pointsAtTheMistake(String sql, String message, int position) {
        SqlException error = failure(sql);
        assertThat(error).hasMessage(message);
        assertThat(error.position()).isEqualTo(position);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ⇒ ", quoteCharacter = '`', textBlock = """
            CREATE SOURCE s (t timestamptz, WATERMARK FOR t AS t - INTERVAL '5' SECOND) INCLUDE offset AS o WITH (connector = 'kafka') FORMAT PLAIN ENCODE AVRO (schema.registry = 'x') ⇒ CreateSource
            CREATE TABLE t (a int NOT NULL DEFAULT 0 PRIMARY KEY, b int AS a + 1, c AS proctime(), time time) APPEND ONLY ⇒ CreateTable
            CREATE TABLE t (a, b) AS VALUES (1, 2) WITH NO DATA ⇒ CreateTableAs
            SELECT 1 INTO t ⇒ CreateTableAs
            CREATE MATERIALIZED VIEW v (a) WITH (on_error = 'skip') AS SELECT 1 FROM TUMBLE(t, c, INTERVAL '1 min') EMIT ON WINDOW CLOSE ⇒ CreateMaterializedView
            SELECT * FROM a ASOF LEFT JOIN b ON x JOIN d FOR SYSTEM_TIME AS OF PROCTIME() e ON y ⇒ Query
            ((SELECT 1) UNION (SELECT ((SELECT 2)) + 1)) ORDER BY 1 OFFSET 1 ROW FETCH FIRST ROW WITH TIES ⇒ Query
            WITH a AS (SELECT 1) UPDATE t SET (x, y) = (1, DEFAULT) FROM a RETURNING * ⇒ Update
            ALTER SOURCE s ADD COLUMN coupon text ⇒ Alter
            COPY (SUBSCRIBE v AS OF 12) TO STDOUT ⇒ CopyTo
            COPY t (a) FROM STDIN WITH CSV HEADER ⇒ CopyFrom
            FETCH 100 c WITH (timeout = '1s') ⇒ Fetch
            SHOW MATERIALIZED VIEWS ⇒ ShowObjects
            SHOW TRANSACTION ISOLATION LEVEL ⇒ ShowSetting
            SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY ⇒ SetModes
            EXPLAIN (COSTS off) SELECT 1 ⇒ Explain
            EXPLAIN (SELECT 1) ⇒ Explain
            CREATE OR REPLACE FUNCTION f() RETURNS int AS $$ SELECT 1; $$ LANGUAGE sql ⇒ Unsupported
            ALTER TABLE t RENAME CONSTRAINT c TO d ⇒ Unsupported
            """)
    void recognizesStatements(String sql, String kind) {
        assertThat(only(sql).getClass().getSimpleName()).isEqualTo(kind);
    }

    @Test
    void keepsTheTextOfStatementsAndQueries() {
        List<Sourced<Statement>> statements = SqlParser.parse(
                "; CREATE SINK s AS SELECT * FROM o\nWITH (connector='iceberg', type='append-only'); VALUES (1), (-2) -- end");
        Definition.CreateSink sink = (Definition.CreateSink) statements.get(0).tree();
        assertThat(sink.query().text()).isEqualTo("SELECT * FROM o");
        assertThat(Option.collect(sink.options()).values())
                .isEqualTo(Map.of("connector", "iceberg", "type", "append-only"));
        assertThat(statements.get(1).text()).isEqualTo("VALUES (1), (-2)");
        assertThat(statements).hasSize(2);
    }

    @Test
    void namesSpecialSettings() {
        assertThat(only("SET LOCAL TIME ZONE -7"))
                .isEqualTo(new SessionCommand.SetSetting("timezone", List.of("-7"), true));
        assertThat(only("SET search_path TO DEFAULT"))
                .isEqualTo(new SessionCommand.SetSetting("search_path", List.of(), false));
    }

    @Test
    void takesInvisibleSpacesForSpaces() {
        String pasted = (char) 0xFEFF + "SHOW" + (char) 0xA0 + "TimeZone";
        assertThat(only(pasted)).isEqualTo(new SessionCommand.ShowSetting("timezone"));
    }

    @Test
    void truncatesIdentifiersAtACharacter() {
        assertThat(((Reference.Column) SqlParser.parseExpression("é".repeat(40))).parts())
                .containsExactly("é".repeat(31));
    }

    @Test
    void keepsLongListsFlat() {
        int count = 5_000;
        Term disjunction = SqlParser.parseExpression(repeated("a = %d", " OR ", count));
        assertThat(((Operation.Or) disjunction).operands()).hasSize(count);
        Query union = (Query) only(repeated("SELECT %d", " UNION ALL ", count));
        assertThat(((QueryBody.SetOperation) union.body()).operands()).hasSize(count);
        Query values = (Query) only("VALUES " + repeated("(%d, 'x')", ", ", count) + ", (1 + 1, 'y'), (2, 'z')");
        assertThat(((QueryBody.Values) values.body()).rows()).hasSize(count + 2);
    }

    @Test
    void refusesWhatIsTooDeepOrTooLong() {
        int count = 20_000;
        for (String deep : List.of(
                "(".repeat(count) + "1" + ")".repeat(count),
                "NOT ".repeat(count) + "true",
                "1" + " + 1".repeat(count),
                "CASE WHEN true THEN ".repeat(count) + "1" + " END".repeat(count),
                "1" + " UNION SELECT 1 EXCEPT SELECT 1".repeat(500))) {
            assertThat(failure("SELECT " + deep).state()).isEqualTo(SqlState.STATEMENT_TOO_COMPLEX);
        }
        assertThat(failure("SELECT 1" + ",1".repeat(600_000)).state()).isEqualTo(SqlState.PROGRAM_LIMIT_EXCEEDED);
        assertThat(only("SELECT " + "(".repeat(200) + "1" + ")".repeat(200))).isInstanceOf(Query.class);
    }

    private static String repeated(String format, String separator, int count) {
        return IntStream.range(0, count).mapToObj(format::formatted).collect(joining(separator));
    }

    private static String shape(String expression) {
        return SqlParser.parseExpression(expression).toString().replaceAll("position=\\d+", "");
    }

    private static Statement only(String sql) {
        List<Sourced<Statement>> statements = SqlParser.parse(sql);
        assertThat(statements).hasSize(1);
        return statements.get(0).tree();
    }

    private static SqlException failure(String sql) {
        return catchThrowableOfType(SqlException.class, () -> SqlParser.parse(sql));
    }
}
