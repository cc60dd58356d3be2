package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.frazil.kafka.RealBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A sink to Apache Kafka, where now Frazil and now the broker gets SIGKILL in the middle of sending. */
@Tag("full")
@Timeout(300)
final class KilledKafkaSinkTest {
    private static final int ROWS = 40_000;
    private static final int PARTITIONS = 3;
    private static final String COUNT_UP = "UPDATE counters SET n = n + 1";

    @TempDir
    Path home;

    private FrazilProcess server;
    private Client sql;

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aConsumerOfCommittedRecordsSeesEachChangeOnceAndInOrder() throws Exception {
        start();
        try (RealBroker broker = new RealBroker(Files.createDirectory(home.resolve("broker")));
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()))) {
            admin.createTopics(List.of(new NewTopic("counters", PARTITIONS, (short) 1)))
                    .all()
                    .get();
            sql.run(
                    "CREATE TABLE counters (id int PRIMARY KEY, n int)",
                    "INSERT INTO counters SELECT generate_series(1, " + ROWS + "), 0",
                    "CREATE SINK changes FROM counters WITH (connector = 'kafka', topic = 'counters',"
                            + " properties.bootstrap.server = '" + broker.bootstrapServers() + "',"
                            + " properties.compression.codec = 'lz4') FORMAT DEBEZIUM ENCODE JSON");
            for (int kills = 0; kills < 2; kills++) {
                sql.run(COUNT_UP);
                server.close();
                start();
            }

            sql.run(COUNT_UP);
            broker.close();
            sql.run(COUNT_UP);
            assertThat(sql.row("SELECT spooled_bytes > 0 FROM frazil_catalog.sinks"))
                    .isEqualTo("t");
            broker.start();
            sql.run("FLUSH");

            assertThat(sql.row("SELECT state, rows, spooled_bytes FROM frazil_catalog.sinks"))
                    .isEqualTo("running | " + 5 * ROWS + " | 0");
            assertEachCounterGoesUpTo(4, broker);
        }
    }

    private void start() throws Exception {
        server = new FrazilProcess(
                home, Map.of(), "serve", "--data-dir", home.resolve("data").toString(), "--kafka-port", "0");
        sql = server.connect();
    }

    private static void assertEachCounterGoesUpTo(int last, RealBroker broker) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Map<String, Integer> counters = new HashMap<>();
        Map<String, Object> settings =
                Map.of("bootstrap.servers", broker.bootstrapServers(), "isolation.level", "read_committed");
        try (KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(IntStream.range(0, PARTITIONS)
                    .mapToObj(partition -> new TopicPartition("counters", partition))
                    .toList());
            consumer.seekToBeginning(consumer.assignment());
            for (int seen = 0; seen < (last + 1) * ROWS; ) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    JsonNode after = json.readTree(record.value()).get("after");
                    assertThat(after.get("n").asInt()).isEqualTo(counters.merge(record.key(), 1, Integer::sum) - 1);
                    seen++;
                }
            }
        }
        assertThat(counters).hasSize(ROWS);
        assertThat(counters.values()).containsOnly(last + 1);
    }
}
