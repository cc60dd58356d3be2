package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.kafka.LocalRegistry;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

/** FORMAT DEBEZIUM and FORMAT UPSERT in Avro. Records are spelled in hexadecimal. */
class AvroChangesTest {
    private static final String KEY = "{'type': 'record', 'name': 'Key', 'fields': [{'name': 'id', 'type': 'int'}]}";
    private static final String ROW = """
            {'type': 'record', 'name': 'Value', 'fields': [
              {'name': 'id', 'type': 'int'},
              {'name': 'price', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 8, 'scale': 2}},
              {'name': 'day', 'type': {'type': 'int', 'connect.name': 'io.debezium.time.Date'}},
              {'name': 'note', 'type': 'string'}]}""";
    private static final String ENVELOPE = """
            {'type': 'record', 'name': 'Envelope', 'fields': [
              {'name': 'before', 'type': ['null', %s]},
              {'name': 'after', 'type': ['null', 'Value']},
              {'name': 'op', 'type': 'string'}]}""".formatted(ROW);
    private static final String UNAVAILABLE = "38 5f5f646562657a69756d5f756e617661696c61626c655f76616c7565";

    @Test
    void keysAndValuesAreReadByTheirSchemas() throws Exception {
        try (LocalRegistry registry = new LocalRegistry();
                EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client sql = new Client(frazil.connect());
                KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                        Map.of("bootstrap.servers", frazil.bootstrap()),
                        new ByteArraySerializer(),
                        new ByteArraySerializer())) {
            int key = register(registry, "events-key", KEY);
            int envelope = register(registry, "events-value", ENVELOPE);
            int row = register(registry, "rows-value", ROW);
            String table = "CREATE TABLE %1$s (*, PRIMARY KEY (id)) WITH (connector = 'kafka', topic = '%1$s')"
                    + " FORMAT %2$s ENCODE AVRO (schema.registry = '" + registry.url() + "')";
            sql.run(table.formatted("events", "DEBEZIUM"), table.formatted("rows", "UPSERT"));

            producer.send(record("events", null, framed(envelope, "00 02 02 0404e2 02 0261 0272")))
                    .get();
            producer.send(record("events", null, framed(envelope, "00 02 04 0201 04 0262 0263")))
                    .get();
            producer.send(record("events", null, framed(envelope, "00 02 06 0201 04 0263 0263")))
                    .get();
            producer.send(record("events", null, framed(envelope, "00 02 02 04fb1e 01" + UNAVAILABLE + "0275")))
                    .get();
            producer.send(record("events", null, framed(envelope, "02 04 0200 00 00 00 0264")))
                    .get();
            producer.send(record("events", framed(key, "06"), null)).get();
            producer.send(record("rows", framed(key, "02"), framed(row, "02 0201 02 0261")))
                    .get();
            producer.send(record("rows", framed(key, "04"), framed(row, "04 0202 04 0262")))
                    .get();
            producer.send(record("rows", framed(key, "02"), null)).get();
            producer.send(record("rows", framed(key, "04"), framed(row + 1, "04 0203 06 0263")))
                    .get();
            sql.run("FLUSH");
            assertThat(sql.rows("TABLE events")).containsExactly("1 | -12.50 | 1969-12-31 | a");
            assertThat(sql.rows("TABLE rows")).containsExactly("2 | 0.02 | 1970-01-03 | b");
            assertThat(sql.row("SELECT reason FROM frazil_catalog.dead_letters"))
                    .contains("registry does not have");

            // A schema that comes late is learnt from the next record that names it.
            int late = register(registry, "rows-value", ROW.replace("'Value'", "'Later'"));
            assertThat(late).isEqualTo(row + 1);
            Client.await("the schema", () -> {
                producer.send(record("rows", null, framed(late, "08 0204 08 0264")))
                        .get();
                sql.run("FLUSH");
                return sql.row("SELECT count(*) FROM rows").equals("2");
            });
            assertThat(sql.row("REPLAY DEAD LETTERS FOR rows")).startsWith("1 | 0 | ");
            assertThat(sql.rows("SELECT id, note FROM rows ORDER BY 1")).containsExactly("2 | c", "4 | d");

            sql.run(
                    "CREATE TABLE unlisted INCLUDE offset AS o WITH (connector = 'kafka', topic = 'rows')"
                            + " FORMAT PLAIN ENCODE AVRO (schema.registry = '" + registry.url() + "')",
                    "FLUSH");
            assertThat(sql.row("TABLE unlisted ORDER BY o LIMIT 1")).isEqualTo("1 | 0.01 | 1970-01-02 | a | 0");
            sql.run("ALTER TABLE unlisted DROP COLUMN price");
            assertThat(sql.row("SHOW CREATE TABLE unlisted")).contains(") INCLUDE offset AS o WITH");
        }
    }

    @Test
    void aKeyOfOneIntegerMayBeInBinary() throws Exception {
        try (LocalRegistry registry = new LocalRegistry();
                EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client sql = new Client(frazil.connect());
                KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                        Map.of("bootstrap.servers", frazil.bootstrap()),
                        new ByteArraySerializer(),
                        new ByteArraySerializer())) {
            int row = register(registry, "avro-value", KEY.replace("'id'", "'n'"));
            String table = "CREATE TABLE %1$s (id bigint PRIMARY KEY, n int) WITH (connector = 'kafka', topic = '%1$s')"
                    + " FORMAT UPSERT ENCODE %1$s";
            sql.run(table.formatted("json"), table.formatted("avro") + " (schema.registry = '" + registry.url() + "')");
            Map<String, byte[]> values = Map.of("json", "{}".getBytes(UTF_8), "avro", framed(row, "02"));
            for (String topic : values.keySet()) {
                for (String key : List.of("00000031", "fffffffe", "0000000000000007", "00000008", "0000000100000000")) {
                    producer.send(record(topic, HexFormat.of().parseHex(key), values.get(topic)))
                            .get();
                }
                producer.send(record(topic, HexFormat.of().parseHex("0000000000000008"), null))
                        .get();
            }
            sql.run("FLUSH");
            assertThat(sql.rows("SELECT id FROM json ORDER BY 1")).containsExactly("-2", "7", "49", "4294967296");
            // The last key could also name schema 256.
            assertThat(sql.rows("SELECT id FROM avro ORDER BY 1")).containsExactly("-2", "7", "49");
            assertThat(sql.row("SELECT relation FROM frazil_catalog.dead_letters"))
                    .isEqualTo("avro");
        }
    }

    private static int register(LocalRegistry registry, String subject, String schema) {
        return registry.register(subject, "AVRO", schema.replace('\'', '"'));
    }

    private static ProducerRecord<byte[], byte[]> record(String topic, byte[] key, byte[] value) {
        return new ProducerRecord<>(topic, key, value);
    }

    private static byte[] framed(int schema, String hex) {
        return LocalRegistry.frame(schema, HexFormat.of().parseHex(hex.replace(" ", "")));
    }
}
