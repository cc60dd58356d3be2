package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** While no row is late, freeing state must not show: a view stays its query, and a closed window is final. */
class WatermarkedViewsTest {
    private static final int DELAY_SECONDS = 8;
    private static final String TABLE = """
            CREATE TABLE %s (k int, v int, t timestamptz, WATERMARK FOR t AS t - INTERVAL '%d seconds') APPEND ONLY""";
    private static final String COUNTS = """
            (SELECT k, window_start AS s, window_end AS e, count(*) AS n FROM HOP(a, t, '4 s', '10 s') GROUP BY 1, 2, 3)""";
    private static final String BY_TIME = " OVER (PARTITION BY k ORDER BY t, v ";

    private static final List<String> QUERIES = List.of(
            "SELECT * FROM " + COUNTS,
            "SELECT window_end, mod(k, 2), sum(v * k) FILTER (WHERE v > 0), max(t) FROM HOP(a, t, '2 s', '6 s', '1 s') GROUP BY 1, 2",
            "SELECT window_start, avg(v) FROM HOP(a, t, '3 s', '9 s') GROUP BY 1 HAVING count(*) > 3",
            "SELECT k, count(DISTINCT v), max(v), string_agg(v::text, '' ORDER BY v) FROM TUMBLE(a, t, '7 s', '2 s')"
                    + " GROUP BY k, window_end",
            "SELECT date_trunc('minute', t), min(n) FROM (SELECT t, count(*) n FROM a GROUP BY t) GROUP BY 1",
            "SELECT date_trunc('minute', t) AS minute, count(*) FROM (TABLE a UNION ALL TABLE b) GROUP BY 1",
            "SELECT * FROM (SELECT *, rank() OVER (PARTITION BY s ORDER BY n DESC) r FROM " + COUNTS + ") WHERE r < 3",
            "SELECT k, e, n, sum(n) OVER (PARTITION BY e) FROM " + COUNTS,
            "SELECT x.k, x.e FROM " + COUNTS + " x JOIN (SELECT s, max(n) n FROM " + COUNTS
                    + " GROUP BY s) y ON x.n = y.n AND x.s = y.s",
            "SELECT DISTINCT ON (k, t) * FROM a ORDER BY k, t, v",
            "SELECT k, window_start, count(*) FROM SESSION(a, t, '4 s', k) GROUP BY k, window_start, window_end",
            "SELECT k, t, sum(v) OVER (PARTITION BY k ORDER BY t RANGE '9 s' PRECEDING) FROM a",
            "SELECT k, t, max(v) OVER (ORDER BY t RANGE BETWEEN '5 s' PRECEDING AND '3 s' FOLLOWING) FROM a",
            "SELECT k, t, lag(v, 2)" + BY_TIME + "), sum(v)" + BY_TIME + "ROWS 3 PRECEDING) FROM a",
            "SELECT * FROM a JOIN b ON a.k = b.k AND a.v <= b.v AND b.t BETWEEN a.t - INTERVAL '3 s' AND a.t + INTERVAL '6 s'",
            "SELECT * FROM a LEFT JOIN b ON a.k = b.k AND b.t > a.t AND b.t - a.t < INTERVAL '5 s'",
            "SELECT * FROM a WHERE NOT EXISTS (SELECT FROM b WHERE a.k = b.k AND b.t BETWEEN a.t AND a.t + INTERVAL '4 s')",
            "SELECT x.*, b.v FROM " + COUNTS + " x JOIN b ON x.k = b.k AND b.t >= x.s AND b.t < x.e",
            "SELECT a.*, b.t FROM a ASOF LEFT JOIN b ON a.k = b.k AND a.t >= b.t");

    /** These have no watermark, or none that passes each row at the end. */
    private static final List<String> NEVER_ALL_CLOSED = List.of(
            "SELECT * FROM a FULL JOIN b ON a.k = b.k AND b.t BETWEEN a.t AND a.t + INTERVAL '4 s'",
            "SELECT k, t, lead(v)" + BY_TIME + "), min(v)" + BY_TIME
                    + "ROWS BETWEEN 2 PRECEDING AND 2 FOLLOWING) FROM a");

    @Test
    void viewsEqualTheirQueriesAndTheirStateIsFreed() throws Exception {
        Random random = new Random(4);
        List<String> all =
                Stream.concat(QUERIES.stream(), NEVER_ALL_CLOSED.stream()).toList();
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            for (int round = 0; round < 4; round++) {
                try (Client client = new Client(frazil.connect())) {
                    if (round == 0) {
                        create(client, all);
                    }
                    for (int epoch = 0; epoch < 15; epoch++) {
                        client.run(insertion(random.nextBoolean() ? "a" : "b", 3 * (15 * round + epoch), random));
                    }
                    for (int i = 0; i < all.size(); i++) {
                        assertSameRows(client, "TABLE running" + i, all.get(i));
                    }
                }
                frazil.restart(round % 2 == 0);
            }
            try (Client client = new Client(frazil.connect())) {
                closeAndCheck(client);
            }
        }
    }

    private static void create(Client client, List<String> queries) throws SQLException {
        StringJoiner script = new StringJoiner(";");
        script.add(TABLE.formatted("a", DELAY_SECONDS)).add(TABLE.formatted("b", DELAY_SECONDS));
        client.run(script.toString());
        for (int i = 0; i < queries.size(); i++) {
            int width = client.table(queries.get(i), false).get(0).split(" \\| ", -1).length;
            String columns = IntStream.range(0, width).mapToObj(n -> "c" + n).collect(Collectors.joining(", "));
            String view = "CREATE MATERIALIZED VIEW %s" + i + " (" + columns + ") AS " + queries.get(i);
            client.run(view.formatted("running"));
            if (i < QUERIES.size()) {
                client.run(view.formatted("closed") + " EMIT ON WINDOW CLOSE");
            }
        }
    }

    private static String insertion(String table, int second, Random random) {
        return IntStream.rangeClosed(0, random.nextInt(8))
                .mapToObj(row -> "(%d, %d, to_timestamp(%d))"
                        .formatted(random.nextInt(3), random.nextInt(4), second - random.nextInt(DELAY_SECONDS + 1)))
                .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", ""));
    }

    /** A last row, far ahead, closes every window but its own. So the queries are asked before it comes. */
    private static void closeAndCheck(Client client) throws SQLException {
        List<List<String>> expected = new ArrayList<>();
        for (String query : QUERIES) {
            expected.add(sortedRows(client, query));
        }
        client.run("INSERT INTO a VALUES (9, 9, '2000-01-01'); INSERT INTO b VALUES (8, 8, '2000-01-01')");
        for (int i = 0; i < QUERIES.size(); i++) {
            assertThat(sortedRows(client, "TABLE closed" + i))
                    .as(QUERIES.get(i))
                    .isEqualTo(expected.get(i));
        }
        assertThat(client.rows("SELECT relation, detail FROM frazil_catalog.dead_letters"))
                .isEmpty();
        assertThat(client.rows("SELECT name, state_bytes FROM frazil_catalog.views WHERE state_bytes > 2000"))
                .isEmpty();
    }

    private static void assertSameRows(Client client, String view, String query) throws SQLException {
        assertThat(sortedRows(client, view)).as(query).isNotEmpty().isEqualTo(sortedRows(client, query));
    }

    private static List<String> sortedRows(Client client, String query) throws SQLException {
        return client.rows(query).stream().sorted().toList();
    }
}
