package io.frazil.benchmarks.steadystate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.frazil.benchmarks.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** {@code examples/fraud.sql}, and seeded payments for it: up to five seconds out of order, and one in 100 sent twice. */
final class FraudPipeline implements AutoCloseable {
    private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");
    private static final int DISORDER_MICROS = 5_000_000;

    /** The cards whose results are computed again from the stored payments. */
    private static final String SAMPLE = "(SELECT * FROM payments WHERE card <= 20)";

    private final Connection connection;
    private final Statement statement;
    private final KafkaProducer<byte[], byte[]> producer;
    private final SplittableRandom random = new SplittableRandom(1);
    private final int cards;
    private final long stepMicros;
    private long sent;

    /** Payments are {@code stepMicros} apart in event time. */
    FraudPipeline(ServerProcess server, Path script, int cards, long stepMicros) throws IOException, SQLException {
        this.cards = cards;
        this.stepMicros = stepMicros;
        connection = server.connect();
        statement = connection.createStatement();
        statement.execute(Files.readString(script));
        statement.execute("INSERT INTO cards SELECT n, 'customer ' || n FROM generate_series(3, " + cards + ") n");
        statement.execute("CREATE MATERIALIZED VIEW seen AS SELECT count(*) FROM payments");
        producer = server.newProducer();
    }

    /** How many distinct payments have been sent. */
    long sent() {
        return sent;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost record shows in the totals.
    void sendNext() {
        Instant time = START.plus(sent * stepMicros - random.nextInt(DISORDER_MICROS), ChronoUnit.MICROS);
        String json = "{\"id\":" + sent++ + ",\"card\":" + (1 + random.nextInt(cards)) + ",\"amount\":"
                + random.nextInt(1, 1000) + ",\"country\":\"" + (random.nextInt(100) == 0 ? "BR" : "US")
                + "\",\"paid_at\":\"" + time + "\"}";
        for (int copies = random.nextInt(100) == 0 ? 2 : 1; copies > 0; copies--) {
            producer.send(new ProducerRecord<>("payments", json.getBytes(UTF_8)));
        }
    }

    /** The size of all views' state, once they have everything that was sent. */
    long stateBytes() throws SQLException {
        producer.flush();
        statement.execute("FLUSH");
        statement.execute("CHECKPOINT");
        return number("SELECT sum(state_bytes) FROM frazil_catalog.views");
    }

    void check() throws SQLException {
        producer.flush();
        statement.execute("FLUSH");
        expect("TABLE seen", sent);
        expect("SELECT count(*) FROM frazil_catalog.dead_letters", 0);
        expect("SELECT count(*) FROM impossible_travel WHERE card <= 20", number("""
                SELECT count(*) FROM %1$s a JOIN %1$s b ON b.card = a.card AND b.country <> a.country
                  AND b.paid_at BETWEEN a.paid_at AND a.paid_at + INTERVAL '2 minutes'""".formatted(SAMPLE)));
        expect("SELECT sum(payments) FROM burst_history WHERE card <= 20", number("""
                SELECT sum(count) FROM (
                  SELECT count(*) FROM HOP(%s, paid_at, INTERVAL '1 minute', INTERVAL '5 minutes')
                  WHERE window_end <= (SELECT max(paid_at) - INTERVAL '10 seconds' FROM payments)
                  GROUP BY card, window_end HAVING count(*) >= 5)""".formatted(SAMPLE)));
    }

    private void expect(String query, long expected) throws SQLException {
        long found = number(query);
        if (found != expected) {
            throw new IllegalStateException(query + " gave " + found + ", not " + expected);
        }
    }

    private long number(String query) throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getLong(1);
        }
    }

    @Override
    public void close() throws SQLException {
        producer.close();
        connection.close();
    }
}
