package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.kafka.RealBroker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source on Apache Kafka itself. */
final class OutsideBrokerTest {
    private static final String COUNTS = """
            SELECT (SELECT sum(orders) FROM live_metrics), count(*), count(DISTINCT id) FROM orders_to_iceberg
            """;

    @Test
    void eachRecordCountsOnceOverRestartsOfBothServers(@TempDir Path folder) throws Exception {
        try (RealBroker broker = new RealBroker(folder);
                EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            String bootstrap = broker.bootstrapServers();
            String source = Orders.SOURCE.replace(
                    "topic='orders'",
                    "topic='orders', properties.bootstrap.server='" + bootstrap
                            + "', properties.client.id=SECRET client");
            // The orders carry the real time, and the server's clock does not.
            String view = Orders.VIEW.replace("WHERE order_time > NOW()-INTERVAL '5 minutes'", "");
            try (Client sql = new Client(frazil.connect());
                    Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrap))) {
                sql.run("CREATE SECRET client AS 'tests'");
                assertThatThrownBy(() -> sql.run(source)).hasMessageContaining("orders");
                admin.createTopics(List.of(new NewTopic("orders", Orders.PARTITIONS, (short) 1)))
                        .all()
                        .get();
                Orders.send(bootstrap, "zstd", 0, 300);
                sql.run(source, view, Orders.SINK);
                Orders.send(bootstrap, "gzip", 300, 600);
                sql.run("FLUSH");
                assertThat(sql.row(COUNTS)).isEqualTo("600 | 600 | 600");
            }

            broker.close();
            frazil.restart(true);

            try (Client sql = new Client(frazil.connect())) {
                assertThat(sql.row(COUNTS)).as("recovery needs no broker").isEqualTo("600 | 600 | 600");
                sql.run("SET statement_timeout = 100");
                assertThatThrownBy(() -> sql.run("FLUSH")).hasMessageContaining("statement timeout");
                sql.run("RESET statement_timeout");
                broker.start();
                Orders.send(bootstrap, "none", 600, 900);
                sql.run("FLUSH", "CREATE MATERIALIZED VIEW late AS SELECT count(*) FROM orders_stream");
                assertThat(sql.row(COUNTS)).isEqualTo("900 | 900 | 900");
                assertThat(sql.row("SELECT * FROM late")).isEqualTo("900");
                assertThat(sql.rows("SELECT log_end, applied, committed FROM frazil_catalog.offsets"))
                        .hasSize(Orders.PARTITIONS)
                        .containsOnly("300 | 300 | 300");
            }
        }
    }

    @Test
    @Tag("full")
    void aSourceThatHasPassedAGapIsRunningAndStillReportsIt(@TempDir Path folder) throws Exception {
        try (RealBroker broker = new RealBroker(folder);
                EmbeddedFrazil frazil = new EmbeddedFrazil();
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()))) {
            String bootstrap = broker.bootstrapServers();
            admin.createTopics(List.of(new NewTopic("orders", Orders.PARTITIONS, (short) 1)))
                    .all()
                    .get();
            try (Client sql = new Client(frazil.connect())) {
                sql.run(
                        Orders.SOURCE.replace(
                                "topic='orders'", "topic='orders', properties.bootstrap.server='" + bootstrap + "'"),
                        "ALTER SOURCE orders_stream PAUSE");
            }
            // After these restarts no fetch from before the pause can be under way.
            broker.close();
            frazil.restart(false);
            broker.start();
            Orders.send(bootstrap, "none", 0, 30);
            admin.deleteRecords(Map.of(new TopicPartition("orders", 0), RecordsToDelete.beforeOffset(5)))
                    .all()
                    .get();

            try (Client sql = new Client(frazil.connect())) {
                sql.run("ALTER SOURCE orders_stream RESUME", "FLUSH");
                sql.await("SELECT state = 'running' FROM frazil_catalog.sources");
                assertThat(sql.row("SELECT last_error FROM frazil_catalog.sources"))
                        .endsWith("offsets 0 to 4 were removed by the broker before they were read");
            }
        }
    }
}
