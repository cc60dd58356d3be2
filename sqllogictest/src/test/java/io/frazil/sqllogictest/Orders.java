package io.frazil.sqllogictest;

import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** The pipeline of the README, and orders for it. Every order is worth 1.25, and is in the region of its partition. */
final class Orders {
    static final int PARTITIONS = 3;

    static final String SOURCE = """
            CREATE SOURCE orders_stream (id bigint, region text, amount numeric(12,2), order_time timestamptz)
            WITH (connector='kafka', topic='orders') FORMAT PLAIN ENCODE JSON;
            """;

    static final String VIEW = """
            CREATE MATERIALIZED VIEW live_metrics AS
            SELECT region, COUNT(*) as orders, SUM(amount) as revenue
            FROM orders_stream WHERE order_time > NOW()-INTERVAL '5 minutes'
            GROUP BY region;
            """;

    static final String SINK = """
            CREATE SINK orders_to_iceberg AS SELECT * FROM orders_stream
            WITH (connector='iceberg', type='append-only');
            """;

    private Orders() {}

    /** A producer with Kafka's defaults, and so idempotent, that reconnects quickly. */
    static KafkaProducer<String, String> producer(String bootstrap, String compression) {
        return new KafkaProducer<>(
                Map.of(
                        ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrap,
                        ProducerConfig.COMPRESSION_TYPE_CONFIG, compression,
                        ProducerConfig.RECONNECT_BACKOFF_MAX_MS_CONFIG, 100),
                new StringSerializer(),
                new StringSerializer());
    }

    static ProducerRecord<String, String> order(long id) {
        int partition = (int) (id % PARTITIONS);
        String json = """
                {"id": %d, "region": "r%d", "amount": 1.25, "order_time": "%s"}""";
        return new ProducerRecord<>("orders", partition, null, json.formatted(id, partition, Instant.now()));
    }

    /** Sends the orders from {@code from} up to {@code to}, and waits for the answers. */
    static void send(String bootstrap, String compression, long from, long to) {
        try (KafkaProducer<String, String> producer = producer(bootstrap, compression)) {
            for (long id = from; id < to; id++) {
                var unused = producer.send(order(id));
            }
        }
    }
}
