package io.frazil.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * A topic of sales, the views {@code totals}, by customer, and {@code progress}, and a producer. A customer always pays the same, so any row of
 * the totals can be checked at any time.
 */
public final class Sales implements AutoCloseable {

    private static final String TOPIC = "sales";

    private final ServerProcess server;
    private final KafkaProducer<byte[], byte[]> producer;
    private long sent;
    private long revenue;

    public Sales(ServerProcess server) throws SQLException {
        this.server = server;
        server.execute("""
                CREATE SOURCE sales (id bigint, customer int, amount bigint)
                  WITH (connector='kafka', topic='sales') FORMAT PLAIN ENCODE JSON;
                CREATE MATERIALIZED VIEW totals AS
                  SELECT customer, count(*) AS sales, sum(amount) AS total FROM sales GROUP BY customer;
                CREATE MATERIALIZED VIEW progress AS SELECT count(*) AS sales FROM sales
                """);
        producer = server.newProducer();
        producer.partitionsFor(TOPIC);
    }

    public static long priceFor(int customer) {
        return 1L + customer % 997;
    }

    public long sent() {
        return sent;
    }

    /** One thread at a time may call it. */
    @SuppressWarnings("FutureReturnValueIgnored") // A lost record shows in the totals.
    public void send(int customer) {
        String json = "{\"id\":" + sent++ + ",\"customer\":" + customer + ",\"amount\":" + priceFor(customer) + "}";
        revenue += priceFor(customer);
        producer.send(new ProducerRecord<>(TOPIC, json.getBytes(UTF_8)));
    }

    /** Returns when all that was sent is in the views. */
    public void flush() throws SQLException {
        producer.flush();
        server.execute("FLUSH");
    }

    /** Throws unless the customers' totals add up to all that was sent. */
    public void check() throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement();
                ResultSet sums = statement.executeQuery("SELECT sum(sales), sum(total) FROM totals")) {
            if (!sums.next() || sums.getLong(1) != sent || sums.getLong(2) != revenue) {
                throw new IllegalStateException("the totals are not those of the " + sent + " sales that were sent");
            }
        }
    }

    /** Stops the producer. The totals can still be checked. */
    @Override
    public void close() {
        producer.close();
    }
}
