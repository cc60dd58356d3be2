package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A session in psql, which must be on the path. */
@Tag("full")
final class PsqlTest {
    @Test
    void runsThePipelineAndPointsAtMistakes() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            assertThat(psql(
                            frazil,
                            "CREATE TOPIC orders WITH (partitions = 3);" + Orders.SOURCE + Orders.VIEW + Orders.SINK))
                    .isEqualToNormalizingWhitespace("CREATE TOPIC CREATE SOURCE SELECT 0 CREATE SINK");
            Orders.send(frazil.bootstrap(), "none", 0, 4);
            assertThat(psql(frazil, """
                    FLUSH;
                    SELECT * FROM live_metrics ORDER BY revenue DESC LIMIT 1;
                    SELECT count(*) FROM orders_to_iceberg;
                    SELECT regoin FROM live_metrics;
                    """)).contains("""
                            FLUSH
                            region|orders|revenue
                            r0|2|2.50
                            (1 row)
                            count
                            4
                            (1 row)
                            ERROR:  column "regoin" does not exist
                            LINE 1: SELECT regoin FROM live_metrics;
                                           ^
                            """);
        }
    }

    private static String psql(EmbeddedFrazil frazil, String script) throws Exception {
        Process psql = new ProcessBuilder(
                        "psql", "--no-psqlrc", "--no-align", frazil.url().replace("jdbc:", ""))
                .redirectErrorStream(true)
                .start();
        try (OutputStream input = psql.getOutputStream()) {
            input.write(script.getBytes(UTF_8));
        }
        String output = new String(psql.getInputStream().readAllBytes(), UTF_8);
        assertThat(psql.waitFor()).as(output).isZero();
        return output;
    }
}
