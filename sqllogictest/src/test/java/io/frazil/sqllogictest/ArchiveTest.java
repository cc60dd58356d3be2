package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.iceberg.catalog.FakeS3;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A topic's old records leave its log, and every reader still finds them. */
final class ArchiveTest {
    private static final TopicPartition EVENTS = new TopicPartition("events", 1);
    private static final long FIRST_TIME = 1_700_000_000_000L;
    private static final String COLUMNS =
            "(id bigint) WITH (connector = 'kafka', topic = 'events') FORMAT PLAIN ENCODE JSON";

    private final EmbeddedFrazil frazil = new EmbeddedFrazil();
    private final List<String> sent = new ArrayList<>();
    private Client client = new Client(frazil.connect());

    ArchiveTest() throws IOException, SQLException {}

    @AfterEach
    void stop() throws Exception {
        try (frazil) {
            client.close();
        }
    }

    @Test
    void consumersSourcesAndNewViewsReadWhatHasLeftTheDisk() throws Exception {
        client.run("CREATE TOPIC events WITH (partitions = 2)");
        produce(3000);
        // The clock is far past the records' times, so all of them are due to leave.
        client.run("ALTER TOPIC events SET (archive = 'iceberg', retention = '1 hour')");
        client.await("SELECT local_start_offset = 3000 FROM frazil_catalog.archives WHERE partition = 1");
        client.run("ALTER TOPIC events RESET (retention)");
        produce(10);

        assertThat(consume(0)).isEqualTo(sent);
        assertThat(consume(1234)).isEqualTo(sent.subList(1234, sent.size()));
        try (KafkaConsumer<byte[], byte[]> consumer = consumer()) {
            assertThat(consumer.beginningOffsets(List.of(EVENTS))).containsEntry(EVENTS, 0L);
            for (long offset : new long[] {0, 2345, 3005}) {
                assertThat(consumer.offsetsForTimes(Map.of(EVENTS, FIRST_TIME + 10 * offset - 5))
                                .get(EVENTS)
                                .offset())
                        .isEqualTo(offset);
            }
        }
        client.run(
                "CREATE SOURCE s " + COLUMNS,
                "CREATE MATERIALIZED VIEW early AS SELECT count(DISTINCT id) AS ids FROM s",
                "FLUSH");
        restart(true);
        client.run("CREATE MATERIALIZED VIEW late AS SELECT count(DISTINCT id) AS ids FROM s");
        assertThat(client.row("SELECT * FROM early, late")).isEqualTo("3008 | 3008");

        client.assertFails("ALTER TOPIC events RESET (archive)", "55000", "only in its archive");
        client.assertFails("ALTER TOPIC events SET (table.name = 'other')", "0A000", "cannot be moved");
        client.assertFails(
                "CREATE SINK k FROM s WITH (connector = 'iceberg', database.name = 'topics', table.name = 'events')",
                "55000",
                "is the archive of a topic");
        client.run("DROP TOPIC events CASCADE", "CREATE TOPIC events WITH (archive = 'iceberg')");
        assertThat(client.row("SHOW CREATE TOPIC events"))
                .endsWith("archive = 'iceberg', database.name = 'topics', table.name = 'events_2')");
        Table left = Lake.table(frazil.dataFolder(), "events");
        assertThat(left.schema().columns())
                .map(NestedField::name)
                .containsExactly("partition", "offset", "timestamp", "key", "value", "headers");
        assertThat(IcebergGenerics.read(left).build()).hasSize(3000);
    }

    @Test
    @Tag("full")
    void anOutageHoldsUpOnlyTheReadersOfArchivedRecords() throws Exception {
        try (FakeS3 s3 = new FakeS3()) {
            client.run(
                    "CREATE SECRET lake_secret AS '" + FakeS3.SECRET_KEY + "'",
                    "CREATE TOPIC events WITH (partitions = 2, archive = 'iceberg', retention = '1 hour',"
                            + " warehouse.path = 's3://lake', s3.endpoint = '" + s3.address() + "', s3.access.key = '"
                            + s3.accessKey + "', s3.secret.key = SECRET lake_secret)",
                    "CREATE TABLE t (id bigint)",
                    "CREATE MATERIALIZED VIEW fresh AS SELECT count(*) AS rows FROM t");
            assertThat(client.row("SHOW CREATE TOPIC events")).doesNotContain(s3.accessKey, FakeS3.SECRET_KEY);
            produce(100);
            client.await("SELECT local_start_offset = 100 FROM frazil_catalog.archives WHERE partition = 1");

            s3.away = true;
            produce(100);
            client.await("SELECT state = 'retrying' FROM frazil_catalog.archives WHERE partition = 1");
            client.run("CREATE SOURCE s " + COLUMNS);
            client.await("SELECT last_error LIKE '%in S3 at%' FROM frazil_catalog.sources");
            restart(false);
            client.run("INSERT INTO t VALUES (1)");
            assertThat(client.row("SELECT * FROM fresh")).isEqualTo("1");
            assertThat(consume(100)).isEqualTo(sent.subList(100, 200));

            s3.away = false;
            client.run("FLUSH");
            assertThat(client.row("SELECT count(DISTINCT id) FROM s")).isEqualTo("198");
            assertThat(consume(0)).isEqualTo(sent);
            client.await("SELECT archived_offset = 200 FROM frazil_catalog.archives WHERE partition = 1");

            // The source's epochs are replayed from what was recalled.
            s3.away = true;
            restart(true);
            assertThat(client.row("SELECT state FROM frazil_catalog.sources")).isEqualTo("running");
        }
    }

    private void restart(boolean crash) throws Exception {
        client.close();
        frazil.restart(crash);
        client = new Client(frazil.connect());
    }

    /** Records 1 and 2 have a null and an empty value. Keys and headers take every shape in turn. */
    private void produce(int count) throws Exception {
        byte[][] shapes = {null, {}, {0, -1, 7}};
        try (KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", frazil.bootstrap(), "compression.type", "gzip"),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
            Future<RecordMetadata> last = null;
            for (int i = 0; i < count; i++) {
                int id = sent.size();
                byte[] value = id == 1 || id == 2 ? shapes[id - 1] : ("{\"id\": " + id + "}").getBytes(UTF_8);
                List<Header> headers = new ArrayList<>();
                for (int header = 0; header < id % 4; header++) {
                    headers.add(new RecordHeader(header == 2 ? "" : "é", shapes[(id + header) % 3]));
                }
                long time = FIRST_TIME + 10L * id;
                last = producer.send(
                        new ProducerRecord<>(EVENTS.topic(), EVENTS.partition(), time, shapes[id % 3], value, headers));
                sent.add(describe(id, time, shapes[id % 3], value, headers));
            }
            last.get();
        }
    }

    private List<String> consume(int from) throws Exception {
        List<String> read = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer = consumer()) {
            consumer.assign(List.of(EVENTS));
            consumer.seek(EVENTS, from);
            Client.await("the records", () -> {
                for (ConsumerRecord<byte[], byte[]> each : consumer.poll(Duration.ofMillis(100))) {
                    read.add(describe(each.offset(), each.timestamp(), each.key(), each.value(), each.headers()));
                }
                return from + read.size() >= sent.size();
            });
        }
        return read;
    }

    private KafkaConsumer<byte[], byte[]> consumer() {
        return new KafkaConsumer<>(
                Map.of("bootstrap.servers", frazil.bootstrap(), "fetch.max.wait.ms", 10, "max.poll.records", 5000),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }

    private static String describe(long offset, long time, byte[] key, byte[] value, Iterable<Header> headers) {
        StringBuilder text = new StringBuilder(offset + " " + time + Arrays.toString(key) + Arrays.toString(value));
        headers.forEach(header -> text.append(' ').append(header.key()).append(Arrays.toString(header.value())));
        return text.toString();
    }
}
