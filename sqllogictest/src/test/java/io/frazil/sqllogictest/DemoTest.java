package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class DemoTest {
    @TempDir
    Path home;

    @Test
    void aSecondDemoGoesOnFromTheFirst() throws Exception {
        String orders = "0";
        for (int run = 0; run < 2; run++) {
            try (FrazilProcess demo = new FrazilProcess(home, Map.of("FRAZIL_DATA_DIR", "data"), "demo")) {
                assertThat(URI.create(demo.awaitOutput("(http://\\S+/)\\s"))
                                .toURL()
                                .openStream())
                        .asString(UTF_8)
                        .contains("<title>Frazil</title>");
                try (Client sql = FrazilProcess.connect(demo.awaitOutput("psql .* -p (\\d+)"))) {
                    sql.await("SELECT count(*) > 100 FROM orders_per_second");
                    sql.await("SELECT coalesce(orders, 0) > " + orders + " + 200 FROM totals");
                    assertThat(sql.row("SELECT count(DISTINCT id) = count(*) FROM orders_to_iceberg"))
                            .isEqualTo("t");
                    orders = sql.row("SELECT orders FROM totals");
                }
                demo.terminate();
                assertThat(demo.output()).doesNotContain("Exception", "ERROR", "WARN");
            }
        }
    }
}
