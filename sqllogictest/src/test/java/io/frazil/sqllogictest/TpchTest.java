package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The 22 queries of TPC-H, as materialized views and ad hoc, beside PostgreSQL. */
@Tag("full")
final class TpchTest {
    private final List<TpchData.Table> tables = TpchData.tables();
    private final Map<Integer, String> queries = new TreeMap<>();
    private Client reference;
    private Client frazil;

    @Test
    void viewsAndQueriesEqualPostgresUnderChangesAndACrash() throws Exception {
        try (Postgres postgres = new Postgres();
                EmbeddedFrazil server = new EmbeddedFrazil(1 << 30)) {
            reference = new Client(postgres.newDatabase().connect());
            frazil = new Client(server.connect());
            createTables();
            createViews(1);
            for (int slice = 1; slice < TpchData.SLICES; slice++) {
                insert(tables, slice);
            }
            createViews(2);
            compare("after loading", false);

            List<TpchData.Table> large = tables.subList(2, tables.size());
            insert(tables, 0);
            delete(large, 1);
            compare("after the first round", false);

            insert(large, 1);
            delete(tables, 3);
            frazil.close();
            server.restart(true);
            frazil = new Client(server.connect());
            compare("after the crash", false);

            insert(tables, 3);
            compare("with all rows", true);
        }
    }

    private void createTables() throws IOException, SQLException {
        for (TpchData.Table table : tables) {
            runOnBoth(table.create());
        }
        // Without it, PostgreSQL scans the table once for each outer row of queries 17 and 20.
        reference.run("CREATE INDEX ON lineitem (l_partkey)");
        for (int number = 1; number <= TpchData.QUERIES; number++) {
            List<String> statements = TpchData.query(number);
            for (String preparation : statements.subList(0, statements.size() - 1)) {
                runOnBoth(preparation);
            }
            queries.put(number, statements.get(statements.size() - 1));
        }
    }

    /** Makes every second query a view. */
    private void createViews(int first) throws SQLException {
        for (int number = first; number <= TpchData.QUERIES; number += 2) {
            String create = "CREATE MATERIALIZED VIEW q" + number + " AS " + queries.get(number);
            assertNoCrossProduct(number, create);
            assertNoCrossProduct(number, queries.get(number));
            frazil.run(create);
        }
    }

    /** Every join has keys, but for two comparisons with an aggregate over everything. */
    private void assertNoCrossProduct(int number, String statement) throws SQLException {
        assertThat(frazil.rows("EXPLAIN " + statement))
                .as("the plan of query %d", number)
                .filteredOn(line -> line.matches(".* join\\b.*") && !line.contains(" join on "))
                .hasSize(number == 11 || number == 22 ? 1 : 0)
                .allMatch(line -> line.contains("Threshold join"));
    }

    private void insert(List<TpchData.Table> targets, int slice) throws SQLException {
        for (TpchData.Table table : targets) {
            runOnBoth(table.insert(slice).toArray(String[]::new));
        }
    }

    private void delete(List<TpchData.Table> targets, int slice) throws SQLException {
        for (TpchData.Table table : targets) {
            runOnBoth(table.delete(slice));
        }
    }

    private void runOnBoth(String... statements) throws SQLException {
        reference.run(statements);
        frazil.run(statements);
    }

    private void compare(String when, boolean isComplete) throws SQLException {
        reference.run("ANALYZE");
        SoftAssertions all = new SoftAssertions();
        for (int number : queries.keySet()) {
            List<String> expected = reference.table(queries.get(number), false);
            all.assertThat(frazil.table("SELECT * FROM q" + number, false))
                    .as("view %d %s", number, when)
                    .containsExactlyInAnyOrderElementsOf(expected);
            if (isComplete) {
                all.assertThat(expected)
                        .as("query %d selects something", number)
                        .hasSizeGreaterThan(1)
                        .doesNotContain("NULL");
                all.assertThat(frazil.table(queries.get(number), false))
                        .as("query %d %s", number, when)
                        .isEqualTo(expected);
            }
        }
        all.assertAll();
    }
}
