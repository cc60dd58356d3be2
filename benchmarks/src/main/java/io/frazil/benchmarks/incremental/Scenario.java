package io.frazil.benchmarks.incremental;

import static io.frazil.benchmarks.incremental.Change.APPEND_FACTS;
import static io.frazil.benchmarks.incremental.Change.PASS_TIME;
import static io.frazil.benchmarks.incremental.Change.UPDATE_DIMENSIONS;
import static io.frazil.benchmarks.incremental.Change.UPDATE_FACTS;

import java.util.List;

/** A view over the relations of {@link Tables}, and the change whose cost is measured. */
record Scenario(String name, Change change, String sql) {
    private static final String JOINED = "SELECT f.id, f.v, d.v AS w FROM facts f %s JOIN dimensions d ON f.k = d.k";
    private static final String RANKED =
            "SELECT * FROM (SELECT id, k, %s OVER (PARTITION BY k ORDER BY %s) AS r FROM %s) WHERE r <= %d";
    private static final String WINDOWED = "SELECT id, %s OVER (PARTITION BY k %s) FROM facts";
    private static final String RECENT = "SELECT id, k FROM %s WHERE t > now() - interval '" + Tables.DAYS + " days'";

    static final List<Scenario> ALL = List.of(
            new Scenario("sum, avg", UPDATE_FACTS, "SELECT k, count(*), sum(v), avg(v) FROM facts GROUP BY k"),
            new Scenario("min, max", UPDATE_FACTS, "SELECT k, min(v), max(v) FROM facts GROUP BY k"),
            new Scenario("count distinct", UPDATE_FACTS, "SELECT k, count(DISTINCT v) FROM facts GROUP BY k"),
            new Scenario("distinct", UPDATE_FACTS, "SELECT DISTINCT k, v FROM facts"),
            new Scenario("inner join", UPDATE_FACTS, JOINED.formatted("INNER")),
            new Scenario("inner join, other side", UPDATE_DIMENSIONS, JOINED.formatted("INNER")),
            new Scenario("full join", UPDATE_FACTS, JOINED.formatted("FULL")),
            new Scenario("range join", UPDATE_DIMENSIONS, JOINED.formatted("INNER") + " AND f.v < d.v"),
            new Scenario(
                    "semi join",
                    UPDATE_DIMENSIONS,
                    "SELECT id FROM facts f WHERE EXISTS (SELECT FROM dimensions d WHERE d.k = f.k AND d.v >= 0)"),
            new Scenario(
                    "anti join",
                    UPDATE_FACTS,
                    "SELECT id FROM dimensions d WHERE NOT EXISTS (SELECT FROM facts f WHERE f.k = d.k AND f.v < d.v)"),
            new Scenario("not in", UPDATE_FACTS, "SELECT id FROM facts WHERE v NOT IN (SELECT v FROM dimensions)"),
            new Scenario(
                    "scalar subquery",
                    UPDATE_FACTS,
                    "SELECT id, v, (SELECT d.v FROM dimensions d WHERE d.k = f.k) AS w FROM facts f"),
            new Scenario("above average", UPDATE_FACTS, "SELECT id FROM facts WHERE v > (SELECT avg(v) FROM facts)"),
            new Scenario(
                    "above key's average",
                    UPDATE_FACTS,
                    "SELECT id FROM facts f WHERE v > (SELECT avg(g.v) FROM facts g WHERE g.k = f.k)"),
            new Scenario("except all", UPDATE_FACTS, "SELECT k, v FROM facts EXCEPT ALL SELECT k, v FROM dimensions"),
            new Scenario("order by, limit", UPDATE_FACTS, "SELECT id, v FROM facts ORDER BY v, id LIMIT 10000"),
            new Scenario("distinct on", UPDATE_FACTS, "SELECT DISTINCT ON (k) k, id FROM facts ORDER BY k, v, id"),
            new Scenario("top 3 by rank", UPDATE_FACTS, RANKED.formatted("rank()", "v", "facts", 3)),
            new Scenario("latest of each key", APPEND_FACTS, RANKED.formatted("row_number()", "id DESC", "events", 1)),
            new Scenario("row_number", APPEND_FACTS, WINDOWED.formatted("row_number()", "ORDER BY id")),
            new Scenario("running sum", APPEND_FACTS, WINDOWED.formatted("sum(v)", "ORDER BY id")),
            new Scenario("lag", UPDATE_FACTS, WINDOWED.formatted("lag(v)", "ORDER BY id")),
            new Scenario("moving max", UPDATE_FACTS, WINDOWED.formatted("max(v)", "ORDER BY id ROWS 5 PRECEDING")),
            new Scenario("moving sum", UPDATE_FACTS, WINDOWED.formatted("sum(v)", "ORDER BY id RANGE 5 PRECEDING")),
            new Scenario("partition's max", UPDATE_FACTS, WINDOWED.formatted("max(v)", "")),
            new Scenario("now() over a table", PASS_TIME, RECENT.formatted("facts")),
            new Scenario("now() over a source", PASS_TIME, RECENT.formatted("events")));
}
