package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.kafka.LocalRegistry;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Sources whose schemas are in a registry. Records are spelled in hexadecimal. */
final class SchemaRegistryTest {
    private static final String ID = "{'name': 'id', 'type': 'long'}";
    private static final String REGION = "{'name': 'region', 'type': 'string', 'default': 'eu'}";
    private static final String IDS = "SELECT string_agg(id::text, ',' ORDER BY id) FROM ";

    private LocalRegistry registry;
    private EmbeddedFrazil frazil;
    private Client sql;

    @BeforeEach
    void start() throws Exception {
        registry = new LocalRegistry();
        frazil = new EmbeddedFrazil();
        sql = new Client(frazil.connect());
    }

    @AfterEach
    void stop() throws Exception {
        sql.close();
        frazil.close();
        registry.close();
    }

    @Test
    void anOutageHoldsRecordsBackAndRecoveryNeedsNoRegistry() throws Exception {
        int first = avro("orders-value", ID);
        sql.run(source("orders", "", "AVRO", ""), "CREATE MATERIALIZED VIEW seen AS SELECT id FROM orders");
        produce("orders", first, "02");
        produce("orders", 2, "04 00");
        sql.run("FLUSH");
        int second = avro("orders-value", ID + "," + REGION);

        registry.failWith(404);
        produce("orders", first, "06");
        produce("orders", second, "08 047573");
        produce("orders", first, "0a");
        sql.await("SELECT state = 'error' AND last_error LIKE 'schema 2 is awaited%' FROM frazil_catalog.sources");
        sql.assertFails("FLUSH", "08006", "status 404");
        sql.run("CREATE TABLE other (id int)", "INSERT INTO other VALUES (1)");
        sql.await("SELECT count(*) = 2 FROM seen");
        assertThat(sql.row("SELECT lag FROM frazil_catalog.sources")).isEqualTo("2");

        registry.failWith(0);
        sql.run("FLUSH");
        assertThat(sql.row("SELECT state, last_error FROM frazil_catalog.sources"))
                .isEqualTo("running | NULL");

        registry.failWith(503);
        crash();
        produce("orders", second, "0c 00");
        sql.run("FLUSH");
        assertThat(sql.row(IDS + "seen")).isEqualTo("1,3,4,5,6");
        assertThat(sql.row(IDS + "orders"))
                .as("a record that came before its schema stays bad")
                .isEqualTo("1,3,4,5,6");
        assertThat(sql.row("SELECT \"offset\", reason FROM frazil_catalog.dead_letters"))
                .isEqualTo("1 | the value names schema 2, which the registry does not have");
    }

    @Test
    void columnsComeFromTheSchemaAndFollowItWhenAsked() throws Exception {
        sql.assertFails(source("orders", "", "AVRO", ""), "42704", "no subject \"orders-value\"");
        registry.register(
                "place",
                "AVRO",
                quoted("{'type': 'record', 'name': 'a.Place', 'fields': [{'name': 'zipCode', 'type': 'int'}]}"));
        String place = "{'name': 'place', 'type': 'a.Place'}";
        LocalRegistry.Reference reference = new LocalRegistry.Reference("a.Place", "place", 1);
        int first = avro("orders-value", ID + "," + place, reference);
        sql.assertFails(source("orders", "(place int)", "AVRO", ""), "42804", "cannot be read as integer");
        sql.run(source("orders", "(*, twice AS id * 2) INCLUDE payload AS whole", "AVRO", ""));
        int second = avro("orders-value", REGION + "," + ID + "," + place, reference);
        produce("orders", first, "02 0e");
        produce("orders", second, "047573 04 10");

        sql.run("FLUSH", "ALTER SOURCE orders REFRESH SCHEMA");
        crash();

        assertThat(sql.table(
                        "SELECT id, (place).\"zipCode\", twice, whole -> 'place' AS json, region FROM orders", true))
                .containsExactly(
                        "id:int8 | zipCode:int4 | twice:int8 | json:jsonb | region:text",
                        "1 | 7 | 2 | {\"zipCode\": 7} | eu",
                        "2 | 8 | 4 | {\"zipCode\": 8} | us");
    }

    @Test
    void aRegistryMayNeedALoginAndHaveSeveralServers() throws Exception {
        registry.requireLogin("reader", "s3cret");
        int id = registry.register(
                "refunds-shop.Refund",
                "PROTOBUF",
                "syntax = 'proto3'; package shop; message Order {} message Refund { int64 id = 1; string why = 2; }");
        try (LocalRegistry broken = new LocalRegistry()) {
            broken.failWith(500);
            String create = source("refunds", "", "PROTOBUF", """
                    , message = 'shop.Refund', schema.registry.name.strategy = 'topic_record_name_strategy',
                    schema.registry.username = 'reader', schema.registry.password = SECRET login""");
            sql.run("CREATE SECRET login AS 'wrong'");
            sql.assertFails(create, "08006", "status 401");
            sql.run(
                    "ALTER SECRET login AS 's3cret'",
                    create.replace(registry.url(), broken.url() + "/, " + registry.url()));
            produce("refunds", id, "0202 0807 120161");
            sql.run("FLUSH");
        }

        assertThat(sql.row("SELECT * FROM refunds")).isEqualTo("7 | a");
        assertThat(sql.row("SHOW CREATE SOURCE refunds")).doesNotContain("s3cret");
    }

    @Test
    void aJsonSchemaSuggestsColumnsAndItsRecordsNeedNoRegistry() throws Exception {
        int id = registry.register("events-value", "JSON", quoted("""
                {'type': 'object', 'properties': {
                   'id': {'type': ['null', 'integer']}, 'at': {'$ref': '#/$defs/time'}, 'next': {'$ref': '#'},
                   'tags': {'oneOf': [{'type': 'null'}, {'type': 'array', 'items': {'type': 'string'}}]}},
                 '$defs': {'time': {'type': 'string', 'format': 'date-time'}}}"""));
        sql.run(source("events", "", "JSON", ""));
        registry.failWith(503);

        produce(
                "events",
                id,
                HexFormat.of().formatHex(quoted("{'id': 1, 'tags': ['a']}").getBytes(UTF_8)));
        sql.run("FLUSH");

        assertThat(sql.table("SELECT * FROM events", false))
                .containsExactly("id:int8 | at:timestamptz | next:jsonb | tags:text[]", "1 | NULL | NULL | {a}");
    }

    private String source(String topic, String columns, String encode, String options) {
        return "CREATE SOURCE " + topic + " " + columns + " WITH (connector = 'kafka', topic = '" + topic
                + "') FORMAT PLAIN ENCODE " + encode + " (schema.registry = '" + registry.url() + "'" + options + ")";
    }

    private int avro(String subject, String fields, LocalRegistry.Reference... references) {
        return registry.register(
                subject, "AVRO", quoted("{'type': 'record', 'name': 'Order', 'fields': [" + fields + "]}"), references);
    }

    private void produce(String topic, int schemaId, String hex) throws Exception {
        byte[] value = LocalRegistry.frame(schemaId, HexFormat.of().parseHex(hex.replace(" ", "")));
        try (KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", frazil.bootstrap()),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(topic, value)).get();
        }
    }

    private void crash() throws IOException, SQLException {
        sql.close();
        frazil.restart(true);
        sql = new Client(frazil.connect());
    }

    private static String quoted(String json) {
        return json.replace('\'', '"');
    }
}
