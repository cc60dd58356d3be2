package io.frazil.benchmarks.scaling;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.benchmarks.ServerProcess;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Seeded JSON events in one partition of a topic, and some kinds of view over them. */
final class Clicks {
    /** A query, and an aggregate over its result that must not depend on the number of cores. */
    record View(String name, String query, String digest) {}

    static final String SOURCE = """
            CREATE SOURCE clicks (id bigint, visitor bigint, region text, url text, amount numeric(12,2), at timestamptz)
            WITH (connector = 'kafka', topic = 'clicks', paused = true) FORMAT PLAIN ENCODE JSON""";

    static final List<View> VIEWS = List.of(
            new View(
                    "filter",
                    "SELECT id, upper(split_part(url, '/', 4)) AS page, at FROM clicks WHERE url LIKE '%/shop/%'",
                    "sum(id + length(page))"),
            new View(
                    "few groups",
                    "SELECT region, count(*) AS n, sum(amount) AS total, max(at) AS last FROM clicks GROUP BY region",
                    "sum(n * total)"),
            new View(
                    "many groups",
                    "SELECT visitor, count(DISTINCT region) AS n, sum(amount) AS total FROM clicks GROUP BY visitor",
                    "sum(n * total)"),
            new View("join", """
                    SELECT first.region, sum(c.amount) AS total
                    FROM clicks c JOIN clicks first ON first.id = c.visitor GROUP BY first.region""", "sum(length(region) * total)"),
            new View("top 3", """
                    SELECT visitor, id, amount FROM (
                        SELECT *, row_number() OVER (PARTITION BY visitor ORDER BY amount DESC) AS place FROM clicks
                    ) ranked WHERE place <= 3""", "sum(id * amount)"));

    private static final List<String> REGIONS =
            List.of("us-east", "us-west", "canada", "brazil", "uk", "germany", "france", "india", "japan", "australia");
    private static final List<String> SECTIONS = List.of("shop", "blog", "help", "search");
    private static final int CLICKS_PER_VISITOR = 20;
    private static final int ACTIVE_VISITORS = 5000;

    private Clicks() {}

    @SuppressWarnings("FutureReturnValueIgnored") // A lost record shows in the digests.
    static void load(ServerProcess server, int count) {
        SplittableRandom random = new SplittableRandom(count);
        Instant start = Instant.parse("2026-01-01T00:00:00Z");
        try (KafkaProducer<byte[], byte[]> producer = server.newProducer()) {
            for (int id = 0; id < count; id++) {
                String json = "{\"id\":" + id
                        + ",\"visitor\":" + (id / CLICKS_PER_VISITOR + random.nextInt(ACTIVE_VISITORS))
                        + ",\"region\":\"" + REGIONS.get(random.nextInt(REGIONS.size()))
                        + "\",\"url\":\"https://example.com/" + SECTIONS.get(random.nextInt(SECTIONS.size()))
                        + "/" + random.nextInt(10_000)
                        + "\",\"amount\":" + random.nextInt(1000) + "." + random.nextInt(10, 100)
                        + ",\"at\":\"" + start.plusMillis(id) + "\"}";
                producer.send(new ProducerRecord<>("clicks", 0, null, json.getBytes(UTF_8)));
            }
        }
    }
}
