package io.frazil.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.benchmarks.ServerProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** An idempotent producer of numbered events, which retries through every kill, and the views and sinks that they feed. */
final class Events implements Client {
    static final String TOPIC = "events";

    private static final int ACCOUNTS = 500;
    private static final int PER_STEP = 100;
    private static final Duration REST = Duration.ofMillis(250);
    private static final int PATIENCE_MILLIS = 600_000;

    private final ServerProcess server;
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong acknowledged = new AtomicLong();
    private final AtomicReference<Exception> refusal = new AtomicReference<>();

    Events(ServerProcess server) throws SQLException {
        this.server = server;
        server.execute("CREATE TOPIC events WITH (partitions = 3, retention = '2 minutes', segment.ms = 20000)");
        server.execute("""
                CREATE SOURCE events (id bigint, account int, at timestamptz, note text)
                  WITH (connector = 'kafka', topic = 'events') FORMAT PLAIN ENCODE JSON;
                CREATE MATERIALIZED VIEW progress AS SELECT count(*) AS events, sum(id) AS ids FROM events;
                CREATE MATERIALIZED VIEW totals AS
                  SELECT account, count(*) AS events, sum(id)::bigint AS ids FROM events GROUP BY account;
                CREATE MATERIALIZED VIEW recent AS
                  SELECT account, count(*) AS events, max(note) AS note FROM events
                  WHERE at > now() - INTERVAL '20 seconds' GROUP BY account;
                CREATE SINK history AS SELECT id, account FROM events WITH (connector = 'iceberg', type = 'append-only',
                  commit_interval = '5 seconds', snapshot_expiration_max_age_millis = 20000);
                CREATE SINK standings FROM totals WITH (connector = 'iceberg', type = 'upsert', primary_key = 'account',
                  commit_interval = '5 seconds', snapshot_expiration_max_age_millis = 20000)
                """);
        producer = new KafkaProducer<>(
                Map.of(
                        ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, server.bootstrap(),
                        ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS,
                        ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE_MILLIS),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    long sent() {
        return sent.get();
    }

    long acknowledged() {
        return acknowledged.get();
    }

    /** The number of an event, from its record's key. */
    static int id(byte[] key) {
        return Integer.parseInt(new String(key, UTF_8));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
    public Duration step() {
        Instant now = Instant.now();
        for (int count = 0; count < PER_STEP; count++) {
            long id = sent.getAndIncrement();
            String json = "{\"id\":" + id + ",\"account\":" + id % ACCOUNTS + ",\"at\":\"" + now + "\",\"note\":\""
                    + Long.toHexString(id * 0x9E3779B97F4A7C15L) + "\"}";
            producer.send(
                    new ProducerRecord<>(TOPIC, Long.toString(id).getBytes(UTF_8), json.getBytes(UTF_8)),
                    (place, error) -> {
                        if (error == null) {
                            acknowledged.incrementAndGet();
                        } else {
                            refusal.set(error);
                        }
                    });
        }
        Client.require(refusal.get() == null, "an event was refused: %s", refusal.get());
        return REST;
    }

    @Override
    public void finish() throws SQLException {
        producer.flush();
        Client.require(acknowledged() == sent(), "an event was refused: %s", refusal.get());
        long[] expected = {sent(), sent(), sent() * (sent() - 1) / 2};
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("FLUSH");
            for (String query : new String[] {
                "SELECT events, events, ids FROM progress",
                "SELECT sum(events), sum(events), sum(ids) FROM totals",
                "SELECT sum(events), sum(events), sum(ids) FROM standings FOR SYSTEM_TIME AS OF now()",
                "SELECT count(*), count(DISTINCT id), sum(id) FROM history FOR SYSTEM_TIME AS OF now()"
            }) {
                long[] found = SqlClient.numbers(statement, query);
                Client.require(
                        Arrays.equals(found, expected),
                        "%s gave %s, not %s",
                        query,
                        Arrays.toString(found),
                        Arrays.toString(expected));
            }
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
