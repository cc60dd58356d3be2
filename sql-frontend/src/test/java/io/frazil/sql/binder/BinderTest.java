package io.frazil.sql.binder;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.form.TextForm;
import io.frazil.core.plan.Expression;
import io.frazil.core.plan.Values;
import io.frazil.core.type.SqlType;
import io.frazil.sql.parser.SqlParser;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
    private final FakeCatalog catalog = new FakeCatalog("""
            CREATE TABLE t (id int PRIMARY KEY, name varchar(5), price numeric(6,2) DEFAULT 1, at timestamptz);
            CREATE TABLE u (id bigint, tags text[], place struct<city text, zip int>);
            CREATE TABLE g (a int CHECK (a > 0), b int GENERATED ALWAYS AS (a * 2) STORED, c AS a || 'x');
            CREATE VIEW v (key) AS SELECT id, name FROM t ORDER BY price
            """);

    @ParameterizedTest
    @CsvSource(delimiterString = " ⇒ ", quoteCharacter = '`', textBlock = """
            SELECT -2147483648, 2147483648, 1.0, 'x', NULL::date, true ⇒ ?column? integer, ?column? bigint, ?column? numeric, ?column? text, date date, ?column? boolean
            SELECT name::text, (SELECT max(id) FROM u), CASE WHEN true THEN 1 ELSE price END FROM t ⇒ name text, max bigint, price numeric
            SELECT * FROM t FULL JOIN u USING (id) ⇒ id bigint, name character varying(5), price numeric(6,2), at timestamp with time zone, tags text[], place struct<city text, zip integer>
            SELECT (place).*, tags[1], tags[2:] FROM u ⇒ city text, zip integer, tags text, tags text[]
            SELECT * FROM v, g ⇒ key integer, name character varying(5), a integer, b integer, c text
            SELECT NULL AS n UNION SELECT 1 UNION SELECT 2.5 ORDER BY n ⇒ n numeric
            SELECT name, sum(id), rank() OVER (ORDER BY sum(id)) FROM t GROUP BY id ⇒ name character varying(5), sum bigint, rank bigint
            SELECT grouping(id), (SELECT count(t.id)) FROM t GROUP BY CUBE (id, name) ⇒ grouping integer, count bigint
            SELECT unnest(tags) AS tag, count(*) FROM u GROUP BY tag ⇒ tag text, count bigint
            SELECT * FROM unnest(ARRAY[1], ARRAY['a']) WITH ORDINALITY x (n), jsonb_array_elements('[]') e ⇒ n integer, unnest text, ordinality bigint, value jsonb
            WITH RECURSIVE r (n) AS (VALUES (1) UNION SELECT n + 1 FROM r) SELECT ARRAY(TABLE r) ⇒ array integer[]
            SELECT current_date, extract(day FROM now()), trim(name), date(at) FROM t ⇒ current_date date, extract numeric, btrim text, date date
            SELECT EXISTS (SELECT FROM u WHERE u.id = t.id) FROM t GROUP BY EXISTS (SELECT FROM u WHERE u.id = t.id) ⇒ exists boolean
            """)
    void namesAndTypesOutputs(String sql, String columns) {
        assertThat(catalog.binder().query(SqlParser.parseQuery(sql)).body().fields().stream()
                        .map(field -> field.name() + " " + field.type())
                        .collect(joining(", ")))
                .isEqualTo(columns);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ⇒ ", quoteCharacter = '`', textBlock = """
            SELECT $1, $2 + 1 FROM t WHERE price > $3 LIMIT $4 ⇒ [text, integer, numeric, bigint]
            SELECT FROM t WHERE id IN ($1, $2) AND name = ANY ($3) AND $4 ⇒ [integer, integer, text[], boolean]
            INSERT INTO t VALUES ($1, $2, $3) ⇒ [integer, character varying, numeric]
            INSERT INTO t (id, at) SELECT $1, $2 ⇒ [integer, timestamp with time zone]
            UPDATE t SET (name, price) = ($2, DEFAULT) WHERE id = $1 ⇒ [integer, character varying]
            """)
    void infersParameterTypes(String sql, String types) {
        assertThat(catalog.run(FakeCatalog.parse(sql)).parameterTypes().toString())
                .isEqualTo(types);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ⇒ ", quoteCharacter = '`', textBlock = """
            SELECT nope FROM t ⇒ 42703 at 8: column "nope" does not exist
            SELECT _row_id FROM u ⇒ 42703 at 8: column "_row_id" does not exist
            SELECT id FROM t, u ⇒ 42702 at 8: column reference "id" is ambiguous
            SELECT t.id FROM t x ⇒ 42P01 at 8: invalid reference to FROM-clause entry for table "t"
            SELECT FROM t RIGHT JOIN LATERAL (SELECT t.id) x ON true ⇒ 42P10 at 42: invalid reference to FROM-clause entry for table "t"
            SELECT max(id), id FROM u ⇒ 42803 at 17: column "u.id" must appear in the GROUP BY clause or be used in an aggregate function
            SELECT (SELECT u.id) FROM u GROUP BY tags ⇒ 42803 at 16: subquery uses ungrouped column "u.id" from outer query
            SELECT sum(max(id)) FROM t ⇒ 42803 at 12: aggregate function calls cannot be nested
            SELECT FROM t WHERE count(*) > 1 ⇒ 42803 at 21: aggregate functions are not allowed in WHERE
            SELECT FROM t WHERE id ⇒ 42804 at 21: argument of WHERE must be type boolean, not type integer
            SELECT FROM t WHERE name = 1 ⇒ 42883 at 26: operator does not exist: character varying = integer
            SELECT FROM t WHERE id = 'x' ⇒ 22P02 at 26: invalid input syntax for type integer: "x"
            SELECT 1 UNION SELECT true ⇒ 42804 at 23: UNION types integer and boolean cannot be matched
            SELECT DISTINCT id FROM t ORDER BY name ⇒ 42P10 at 36: for SELECT DISTINCT, ORDER BY expressions must appear in select list
            SELECT $2::int ⇒ 42P18 at 0: could not determine data type of parameter $1
            WITH RECURSIVE r AS (SELECT 1 UNION SELECT (TABLE r)) TABLE r ⇒ 42P19 at 51: recursive reference to query "r" must not appear within a subquery
            INSERT INTO t (id) VALUES (true) ⇒ 42804 at 28: column "id" is of type integer but expression is of type boolean
            INSERT INTO t (id) VALUES (3000000000) ⇒ 22003 at 0: integer out of range
            INSERT INTO g VALUES (1, 2) ⇒ 428C9 at 0: cannot insert a non-DEFAULT value into column "b"
            CREATE TABLE x (a int, b int DEFAULT a) ⇒ 0A000 at 38: cannot use column reference in DEFAULT expression
            SELECT FROM TUMBLE(t) ⇒ 42883 at 13: wrong arguments for TUMBLE
            """)
    void refusesMistakes(String sql, String expected) {
        SqlException error = catchThrowableOfType(SqlException.class, () -> catalog.run(FakeCatalog.parse(sql)));
        assertThat(error.state().code() + " at " + error.position() + ": " + error.getMessage())
                .isEqualTo(expected);
    }

    @Test
    void plansPlainValuesDirectly() {
        BoundModification insert = (BoundModification)
                catalog.run(FakeCatalog.parse("INSERT INTO t (name, id) VALUES ('a', 1.5), (NULL, $1)"))
                        .body();
        Values values = (Values) ((BoundModification.PlannedRows) insert.rows()).root();
        assertThat(values.rows().get(0))
                .map(cell -> TextForm.show(((Expression.Literal) cell).value(), ZoneOffset.UTC))
                .containsExactly("2", "a", "1.00", "null");
        assertThat(values.rows().get(1).get(0)).isEqualTo(new Expression.Parameter(0, SqlType.INT4));
    }

    @Test
    void reportsWhatAStatementDependsOn() {
        Bound<BoundQuery> query = catalog.binder().query(SqlParser.parseQuery("SELECT FROM v, u"));
        assertThat(query.relations()).containsExactlyInAnyOrder(1L, 3L);
        assertThat(query.cacheable()).isTrue();
        assertThat(catalog.run(FakeCatalog.parse("SELECT current_user")).cacheable())
                .isFalse();
    }

    @Test
    void refusesVolatileFunctionsAndParametersInViews() {
        assertThatThrownBy(() -> catalog.binder().viewQuery(SqlParser.parseQuery("SELECT random()")))
                .hasMessageContaining("volatile function random");
        assertThatThrownBy(() -> catalog.binder().viewQuery(SqlParser.parseQuery("SELECT $1")))
                .hasMessage("there is no parameter $1");
    }

    @Test
    void refusesAnExpressionThatWouldGrowExponentially() {
        String sql = "SELECT " + "nullif(".repeat(60) + "id" + ", 1)".repeat(60) + " FROM t";
        assertThat(catchThrowableOfType(SqlException.class, () -> catalog.run(FakeCatalog.parse(sql)))
                        .state())
                .isEqualTo(SqlState.STATEMENT_TOO_COMPLEX);
    }
}
