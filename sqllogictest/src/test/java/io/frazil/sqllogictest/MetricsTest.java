package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    private static final String POSITIVE = " [0-9.]*[1-9]";

    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void metricsFollowThePipelineAndTheGrants(@TempDir Path folder) throws Exception {
        try (GuardedServer server = GuardedServer.withPassword(folder);
                Client client = server.administrator()) {
            client.run(
                    "CREATE SOURCE orders (n int) WITH (connector = 'kafka', topic = 'in') FORMAT PLAIN ENCODE JSON");
            client.run("CREATE MATERIALIZED VIEW counts AS SELECT n, count(*) FROM orders GROUP BY n");
            client.run("CREATE MATERIALIZED VIEW \"odd \"\"\\\n\" AS SELECT 1 / (n - 1) FROM orders");
            client.run(
                    "CREATE SINK sent FROM orders WITH (connector = 'kafka', topic = 'out') FORMAT PLAIN ENCODE JSON");
            client.run("ALTER SINK sent PAUSE");
            client.run("CREATE USER ann PASSWORD 'secret'; GRANT SELECT ON counts TO ann");
            server.produce("in", "{\"n\": 1}");
            server.produce("in", "not JSON");
            Client.await(
                    "both records",
                    () -> client.row("SELECT rows FROM frazil_catalog.sources").equals("2"));

            String all = scrape(server, "frazil", GuardedServer.PASSWORD).body();
            assertThat(all.lines())
                    .contains(
                            "# TYPE frazil_source_records_total counter",
                            "frazil_source_records_total{source=\"orders\"} 2.0",
                            "frazil_source_lag{source=\"orders\"} 0.0",
                            "frazil_view_rows{view=\"counts\"} 1.0",
                            "frazil_view_status{state=\"error\",view=\"odd \\\"\\\\\\n\"} 1.0",
                            "frazil_sink_status{sink=\"sent\",state=\"paused\"} 1.0",
                            "frazil_sink_lag{sink=\"sent\"} 2.0",
                            "frazil_dead_letters 1.0",
                            "frazil_connections{protocol=\"postgresql\"} 1.0");
            assertThat(all)
                    .containsPattern("frazil_epoch_seconds_count" + POSITIVE)
                    .containsPattern("frazil_checkpoint_seconds_sum" + POSITIVE)
                    .containsPattern("frazil_disk_free_bytes" + POSITIVE)
                    .contains("jvm_memory_used_bytes");
            assertThat(client.rows("SELECT * FROM frazil_catalog.lineage WHERE upstream = 'sent'"))
                    .containsExactly("sent | sink | out | topic");

            assertThat(scrape(server, "ann", "wrong").statusCode()).isEqualTo(401);
            assertThat(scrape(server, "ann", "secret").body())
                    .contains("view=\"counts\"")
                    .doesNotContain("\"orders\"", "\"sent\"", "\"odd");

            client.run("DROP MATERIALIZED VIEW counts");
            assertThat(scrape(server, "frazil", GuardedServer.PASSWORD).body())
                    .contains("\"orders\"")
                    .doesNotContain("\"counts\"");
        }
    }

    private HttpResponse<String> scrape(GuardedServer server, String user, String password) throws Exception {
        URI address = URI.create("http://127.0.0.1:" + server.server().httpPort() + "/metrics");
        String login = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
        return http.send(
                HttpRequest.newBuilder(address)
                        .header("Authorization", "Basic " + login)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
