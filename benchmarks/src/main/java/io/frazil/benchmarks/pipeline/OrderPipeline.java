package io.frazil.benchmarks.pipeline;

import io.frazil.benchmarks.ServerProcess;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The README's source, view and sink on a topic of their own, and a producer for it. */
final class OrderPipeline implements AutoCloseable {
    private final String topic;
    private final Connection connection;
    private final Statement statement;
    private final KafkaProducer<byte[], byte[]> producer;

    OrderPipeline(ServerProcess server, String topic) throws SQLException {
        this.topic = topic;
        connection = server.connect();
        statement = connection.createStatement();
        statement.execute("""
                CREATE SOURCE orders_stream (id bigint, region text, amount numeric(12,2), order_time timestamptz)
                WITH (connector='kafka', topic='%1$s') FORMAT PLAIN ENCODE JSON;

                CREATE MATERIALIZED VIEW live_metrics AS
                SELECT region, COUNT(*) as orders, SUM(amount) as revenue
                FROM orders_stream WHERE order_time > NOW()-INTERVAL '5 minutes'
                GROUP BY region;

                CREATE SINK orders_to_iceberg AS SELECT * FROM orders_stream
                WITH (connector='iceberg', type='append-only', table.name='%1$s')
                """.formatted(topic));
        producer = server.newProducer();
        producer.partitionsFor(topic);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost record shows in the totals.
    void send(byte[] record) {
        producer.send(new ProducerRecord<>(topic, record));
    }

    /** Returns when all that was sent is in the view and committed to Iceberg. */
    void flush() throws SQLException {
        producer.flush();
        statement.execute("FLUSH");
    }

    void check(Orders orders) throws SQLException {
        check("SELECT region, orders, revenue FROM live_metrics", orders);
        check("SELECT region, count(*), sum(amount) FROM orders_to_iceberg GROUP BY region", orders);
    }

    private void check(String query, Orders orders) throws SQLException {
        Map<String, Orders.Total> totals = new TreeMap<>();
        try (ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                totals.put(rows.getString(1), new Orders.Total(rows.getLong(2), rows.getBigDecimal(3)));
            }
        }
        if (!totals.equals(orders.totals())) {
            throw new IllegalStateException(query + " gave " + totals + ", not " + orders.totals());
        }
    }

    @Override
    public void close() throws SQLException {
        producer.close();
        try (connection) {
            statement.execute("DROP SOURCE orders_stream CASCADE");
        }
    }
}
