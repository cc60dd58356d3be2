package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole pipeline in a process that gets SIGKILL while a producer is sending, and whose data folder is then moved. */
final class KilledServerTest {
    @TempDir
    Path home;

    private String kafkaPort = "0";
    private FrazilProcess server;
    private Client sql;
    private volatile boolean producing = true;

    @AfterEach
    void stop() {
        producing = false;
        server.close();
    }

    @Test
    void eachRecordCountsOnceInViewsAndInIceberg() throws Exception {
        start(home.resolve("first"));
        sql.run("CREATE TOPIC orders WITH (partitions = 3)", Orders.SOURCE, Orders.VIEW, Orders.SINK);
        sql.run("CREATE TABLE notes (id int)", """
                CREATE SINK relay FROM orders_stream WITH (connector = 'kafka', topic = 'relayed') FORMAT PLAIN ENCODE JSON
                """, """
                CREATE SOURCE relayed (id bigint) WITH (connector = 'kafka', topic = 'relayed') FORMAT PLAIN ENCODE JSON
                """);
        CompletableFuture<Long> sent = CompletableFuture.supplyAsync(this::produce, task -> new Thread(task).start());

        awaitMoreOrders();
        sql.run("FLUSH", "INSERT INTO notes VALUES (1)");
        sql.run("CREATE MATERIALIZED VIEW total AS SELECT sum(orders) AS orders FROM live_metrics");
        sql.run("BEGIN", "CREATE MATERIALIZED VIEW unfinished AS SELECT * FROM orders_stream");
        sql.run("INSERT INTO notes VALUES (2)");
        long seen = awaitMoreOrders();
        server.close();

        start(home.resolve("first"));
        assertThat(agreedCount()).isGreaterThanOrEqualTo(seen);
        assertThat(sql.rows("SELECT id FROM notes")).containsExactly("1");
        assertThat(sql.rows("SHOW MATERIALIZED VIEWS")).containsExactly("live_metrics", "total");
        sql.run("FLUSH", "CREATE MATERIALIZED VIEW late AS SELECT count(DISTINCT id) FROM orders_stream");
        seen = awaitMoreOrders();
        server.close();

        Path moved = Files.move(home.resolve("first"), home.resolve("moved"));
        start(moved);
        assertThat(agreedCount()).isGreaterThanOrEqualTo(seen);
        producing = false;
        long orders = sent.get();
        sql.run("FLUSH");
        assertThat(agreedCount()).isEqualTo(orders);
        assertThat(sql.row("SELECT *, (SELECT orders FROM total) FROM late")).isEqualTo(orders + " | " + orders);
        assertThat(sql.row("SELECT count(*), count(DISTINCT id) FROM relayed")).isEqualTo(orders + " | " + orders);
        assertThat(sql.row("SELECT sum(revenue) = 1.25 * sum(orders) FROM live_metrics"))
                .isEqualTo("t");
        assertEachSnapshotHoldsItsOffsets(Lake.table(moved, "orders_to_iceberg"), orders);
    }

    private void start(Path dataFolder) throws Exception {
        server = new FrazilProcess(
                home, Map.of(), "serve", "--data-dir", dataFolder.toString(), "--kafka-port", kafkaPort);
        kafkaPort = server.port("Kafka");
        sql = server.connect();
    }

    /** Returns the number of orders, once all are acknowledged. */
    private long produce() {
        List<Future<RecordMetadata>> answers = new ArrayList<>();
        try (KafkaProducer<String, String> producer = Orders.producer("127.0.0.1:" + kafkaPort, "lz4")) {
            while (producing) {
                answers.add(producer.send(Orders.order(answers.size())));
                LockSupport.parkNanos(Duration.ofMillis(1).toNanos() / 2);
            }
            for (int id = 0; id < answers.size(); id++) {
                assertThat(answers.get(id).get().offset()).isEqualTo(id / Orders.PARTITIONS);
            }
        } catch (Exception e) {
            throw new AssertionError("an order was not acknowledged", e);
        }
        return answers.size();
    }

    private long awaitMoreOrders() throws Exception {
        long before = agreedCount();
        Client.await("more orders", () -> agreedCount() > before + 100);
        return agreedCount();
    }

    /** The number of orders, which one statement finds the same in the source, the view and the sink. */
    private long agreedCount() throws Exception {
        List<String> counts = sql.rows("""
                SELECT count(*) FROM orders_stream
                UNION SELECT coalesce(sum(orders), 0) FROM live_metrics
                UNION SELECT count(*) FROM orders_to_iceberg
                UNION SELECT count(DISTINCT id) FROM orders_to_iceberg
                """);
        assertThat(counts).hasSize(1);
        return Long.parseLong(counts.get(0));
    }

    private static void assertEachSnapshotHoldsItsOffsets(Table table, long orders) throws IOException {
        assertThat(table.snapshots()).hasSizeGreaterThanOrEqualTo(3);
        for (Snapshot snapshot : table.snapshots()) {
            List<Long> expected = new ArrayList<>();
            for (JsonNode end : new ObjectMapper().readTree(snapshot.summary().get("frazil.offsets"))) {
                LongStream.range(0, end.get("offset").asLong())
                        .forEach(offset -> expected.add(offset * Orders.PARTITIONS
                                + end.get("partition").asInt()));
            }
            assertThat(Lake.ids(table, snapshot))
                    .isEqualTo(expected.stream().sorted().toList());
        }
        assertThat(Lake.ids(table, table.currentSnapshot()))
                .isEqualTo(LongStream.range(0, orders).boxed().toList());
    }
}
