package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
final class LargeHistoryTest {
    /** Workers sum up the first rows, of which a group has several in a row, and pass the later ones on as they are. */
    @Test
    void anAggregateHasMoreGroupsThanMemoryHolds() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil(64 << 20)) {
            try (Client sql = new Client(frazil.connect())) {
                sql.run("CREATE TABLE parts (n int) APPEND ONLY", """
                        CREATE SINK lake AS SELECT md5((CASE WHEN n < 2 THEN i / 8 + n * 25000 ELSE i + (n - 2) * 200000 END)::text) AS key
                        FROM parts, generate_series(0, 199999) i WITH (connector = 'iceberg')""");
                for (int part = 0; part < 4; part++) {
                    sql.run("INSERT INTO parts VALUES (" + part + ")", "FLUSH");
                }
            }
            for (int start = 0; start < 2; start++) {
                frazil.restart(false); // with another number of workers
                try (Client sql = new Client(frazil.connect())) {
                    assertThat(
                                    sql.rows(
                                            "SELECT n, count(*) FROM (SELECT key, count(*) n FROM lake GROUP BY key) GROUP BY n ORDER BY n"))
                            .containsExactly("1 | 350000", "9 | 50000");
                }
            }
        }
    }
}
