package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.sqllogictest.Target.Sent;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Tables under more changes than one worker decodes, over restarts that change the number of workers. */
class ConnectorTableTest {
    private static final int KEYS = 400;
    private static final int EVENTS_PER_START = 4000;

    /** What the table holds, and what it would hold if it had no check. */
    private final Map<Integer, Integer> checked = new TreeMap<>();

    private final Map<Integer, Integer> unchecked = new TreeMap<>();
    private final Random random = new Random(7);

    @Test
    void aReplayGivesWhatTheTableWouldHoldHadItNeverHadTheCheck() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            try (Client client = new Client(frazil.connect())) {
                client.run(
                        "CREATE TABLE t (id int PRIMARY KEY, n int CONSTRAINT positive CHECK (n > 0))"
                                + " WITH (connector = 'kafka', topic = 't') FORMAT DEBEZIUM ENCODE JSON",
                        "CREATE MATERIALIZED VIEW copied AS SELECT id, max(n) AS n FROM t GROUP BY id");
            }
            for (int start = 0; start < 3; start++) {
                frazil.produceKeyed("t", 0, events(start == 2));
                assertHolds(frazil, checked, "FLUSH");
                frazil.restart(start != 2);
            }
            assertHolds(frazil, checked, "ALTER TABLE t DROP CONSTRAINT positive");
            assertHolds(frazil, unchecked, "REPLAY DEAD LETTERS FOR t");
            frazil.restart(true);
            assertHolds(frazil, unchecked, "FLUSH");
            try (Client client = new Client(frazil.connect())) {
                assertThat(client.rows("TABLE frazil_catalog.dead_letters")).isEmpty();
            }
        }
    }

    @Test
    void aStatementIsNotStarvedByRecordsForItsRows() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client client = new Client(frazil.connect())) {
            client.run("CREATE TABLE hot (id int PRIMARY KEY, n int)"
                    + " WITH (connector = 'kafka', topic = 'hot') FORMAT PLAIN ENCODE JSON");
            AtomicBoolean done = new AtomicBoolean();
            CompletableFuture<Void> producer = CompletableFuture.runAsync(() -> {
                while (!done.get()) {
                    frazil.produce(
                            "hot",
                            0,
                            IntStream.range(0, 2000)
                                    .mapToObj(n -> "{\"id\": %d, \"n\": %d}".formatted(n % 3, n))
                                    .toList());
                }
            });
            try {
                client.await("SELECT count(*) = 3 FROM hot");
                client.run(
                        "UPDATE hot SET n = length(pg_sleep(0.1)::text)", "ALTER TABLE hot ALTER n TYPE numeric(8,1)");
            } finally {
                done.set(true);
                producer.join();
            }
            frazil.produce("hot", 0, List.of("{\"id\": 0, \"n\": 0.5}"));
            client.run("FLUSH");
            assertThat(client.row("SELECT n FROM hot WHERE id = 0")).isEqualTo("0.5");
        }
    }

    @Test
    void lettersOfAnOutsideTopicAreReplayedWithTheirHeadersOnceTheBrokerHasGone() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            try (EmbeddedFrazil origin = new EmbeddedFrazil();
                    Client client = new Client(frazil.connect());
                    KafkaProducer<String, String> producer = new KafkaProducer<>(
                            Map.of("bootstrap.servers", origin.bootstrap()),
                            new StringSerializer(),
                            new StringSerializer())) {
                producer.send(new ProducerRecord<>(
                                "t", 0, 5000L, "a", "{}", List.of(new RecordHeader("from", "eu".getBytes(UTF_8)))))
                        .get();
                client.run(
                        "CREATE TABLE t (n int NOT NULL, PRIMARY KEY (k)) INCLUDE key text AS k"
                                + " INCLUDE header 'from' text AS region INCLUDE timestamp AS at WITH (connector = 'kafka',"
                                + " topic = 't', properties.bootstrap.server = '" + origin.bootstrap() + "')"
                                + " FORMAT UPSERT ENCODE JSON",
                        "FLUSH",
                        "ALTER TABLE t ALTER n DROP NOT NULL");
            }
            frazil.restart(true);
            try (Client client = new Client(frazil.connect())) {
                assertThat(client.row("REPLAY DEAD LETTERS FOR t")).isEqualTo("1 | 0 | 0");
                assertThat(client.row("SELECT k, n, region, extract(epoch FROM at)::int FROM t"))
                        .isEqualTo("a | NULL | eu | 5");
            }
        }
    }

    /** Updates, deletions, tombstones and changes of key, of which some break the check. */
    private List<Sent> events(boolean truncates) {
        List<Sent> events = new ArrayList<>();
        for (int index = 0; index < EVENTS_PER_START; index++) {
            int id = random.nextInt(KEYS);
            String key = "{\"id\": " + id + "}";
            int choice = random.nextInt(10);
            if (truncates && index == EVENTS_PER_START - KEYS) {
                events.add(new Sent(null, "{\"op\": \"t\"}"));
                checked.clear();
                unchecked.clear();
            } else if (choice < 2) {
                events.add(new Sent(key, choice == 0 ? null : "{\"op\": \"d\", \"before\": " + key + "}"));
                checked.remove(id);
                unchecked.remove(id);
            } else {
                int newId = choice == 2 ? random.nextInt(KEYS) : id;
                int n = random.nextInt(100) - 20;
                String after = "{\"id\": %d, \"n\": %d}".formatted(newId, n);
                events.add(new Sent(key, "{\"op\": \"u\", \"before\": " + key + ", \"after\": " + after + "}"));
                for (Map<Integer, Integer> table : n > 0 ? List.of(checked, unchecked) : List.of(unchecked)) {
                    table.remove(id);
                    table.put(newId, n);
                }
            }
        }
        return events;
    }

    private static void assertHolds(EmbeddedFrazil frazil, Map<Integer, Integer> expected, String after)
            throws SQLException {
        List<String> rows = expected.entrySet().stream()
                .map(row -> row.getKey() + " | " + row.getValue())
                .toList();
        try (Client client = new Client(frazil.connect())) {
            client.run(after);
            assertThat(client.rows("TABLE t ORDER BY id")).as(after).isEqualTo(rows);
            assertThat(client.rows("TABLE copied ORDER BY id")).as(after).isEqualTo(rows);
        }
    }
}
