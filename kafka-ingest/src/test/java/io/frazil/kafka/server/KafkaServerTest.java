package io.frazil.kafka.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.kafka.Batches;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.OpenPorts;
import io.frazil.kafka.Polling;
import io.frazil.kafka.topic.Topics;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class KafkaServerTest {
    private static final TopicPartition EVENTS = new TopicPartition("events", 0);

    @TempDir
    Path folder;

    private final ControlledDisk disk = new ControlledDisk();
    private final OpenPorts ports = new OpenPorts();
    private Topics topics;
    private KafkaServer server;
    private int port;

    @BeforeEach
    void start() {
        topics = new Topics(disk.storage(), folder);
        server = ports.serve(topics, port);
        port = server.port();
    }

    @AfterEach
    void stop() {
        server.close();
        topics.close();
        ports.close();
    }

    @ParameterizedTest
    @CsvSource({"none,all", "gzip,1", "snappy,0", "lz4,all", "zstd,all"})
    void aConsumerReadsWhatAProducerWroteToANewTopic(String codec, String acks) {
        try (KafkaProducer<String, String> producer = producer("compression.type", codec, "acks", acks)) {
            for (int number = 0; number < 3000; number++) {
                ProducerRecord<String, String> record =
                        new ProducerRecord<>("events", "key" + number, "value" + number);
                record.headers().add("trace", Integer.toString(number).getBytes(UTF_8));
                Future<RecordMetadata> unused = producer.send(record);
            }
        }
        try (KafkaConsumer<String, String> consumer =
                consumer("max.partition.fetch.bytes", "100", "group.id", "team")) {
            consumer.assign(List.of(EVENTS));
            consumer.seek(EVENTS, 5);
            assertThat(consume(consumer, 2995)).allSatisfy(record -> {
                assertThat(record.key() + record.value())
                        .isEqualTo("key" + record.offset() + "value" + record.offset());
                assertThat(record.headers().lastHeader("trace").value())
                        .asString(UTF_8)
                        .isEqualTo("" + record.offset());
            });
        }
    }

    @Test
    void anIdempotentProducerCarriesOnOverAFullDiskAndARestart() throws Exception {
        List<Future<RecordMetadata>> sent = new ArrayList<>();
        try (KafkaProducer<String, String> producer = producer("batch.size", "200")) {
            for (int number = 0; number < 900; number++) {
                sent.add(producer.send(new ProducerRecord<>("events", "value")));
                disk.free = number < 300 ? 0 : Long.MAX_VALUE;
                if (number == 600) {
                    sent.get(400).get();
                    server.close();
                    topics.close();
                    start();
                }
            }
        }
        for (int number = 0; number < sent.size(); number++) {
            assertThat(sent.get(number).get().offset()).isEqualTo(number);
        }
    }

    @Test
    void aWaitingFetchIsAnsweredByTheNextRecordAlsoWithAGroupId() {
        topics.create("events", 1);
        try (KafkaConsumer<String, String> consumer =
                consumer("group.id", "team", "enable.auto.commit", "false", "fetch.max.wait.ms", "25000")) {
            consumer.assign(List.of(EVENTS));
            assertThat(consumer.position(EVENTS)).isZero();
            assertThat(consumer.poll(Duration.ofMillis(200))).isEmpty();
            topics.getOrCreate("events").produce(0, Batches.of("news")).join();
            assertThat(consumer.poll(Duration.ofSeconds(20)))
                    .extracting(ConsumerRecord::value)
                    .containsExactly("news");
            server.close();
        }
    }

    @Test
    void anAdminCreatesAndGrowsTopics() throws Exception {
        try (Admin admin = Admin.create(settings())) {
            admin.createTopics(List.of(new NewTopic("events", 3, (short) 1)))
                    .all()
                    .get();
            admin.createPartitions(Map.of("events", NewPartitions.increaseTo(5)))
                    .all()
                    .get();
            assertThat(admin.describeTopics(List.of("events"))
                            .allTopicNames()
                            .get()
                            .get("events")
                            .partitions())
                    .hasSize(5);

            Map.of(
                            new NewTopic("events", 1, (short) 1),
                            TopicExistsException.class,
                            new NewTopic("../up", 1, (short) 1),
                            InvalidTopicException.class,
                            new NewTopic("wide", 1_000_000, (short) 1),
                            InvalidPartitionsException.class,
                            new NewTopic("kept", 1, (short) 1).configs(Map.of("compression.type", "gzip")),
                            InvalidConfigurationException.class)
                    .forEach((topic, error) -> assertThatThrownBy(() ->
                                    admin.createTopics(List.of(topic)).all().get())
                            .hasCauseInstanceOf(error));
            assertThat(admin.listTopics().names().get()).containsExactly("events");
        }
    }

    @Test
    void transactionsAreRefusedAtOnce() {
        try (KafkaProducer<String, String> producer = producer("transactional.id", "orders")) {
            assertThatThrownBy(producer::initTransactions).hasMessageContaining("does not support transactions");
        }
    }

    @Test
    void aClientFromTheFutureIsToldTheVersionsInTheOldestForm() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(HexFormat.of().parseHex("0000000b" + "00120063" + "00000007" + "ffff00"));
            DataInputStream in = new DataInputStream(socket.getInputStream());
            ByteBuffer response = ByteBuffer.wrap(in.readNBytes(in.readInt()));
            assertThat(response.getInt()).isEqualTo(7);
            assertThat(response.getShort()).isEqualTo(Errors.UNSUPPORTED_VERSION.code());
            assertThat(response.getInt() * 6).isEqualTo(response.remaining());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"474554202f20485454502f312e31", "ffffffff", "00000000", "0000000a7fff000000000001ffff"})
    void whatIsNotKafkasProtocolEndsTheConnection(String hex) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(HexFormat.of().parseHex(hex));
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
    }

    private static List<ConsumerRecord<String, String>> consume(KafkaConsumer<String, String> consumer, int count) {
        List<ConsumerRecord<String, String>> records = new ArrayList<>();
        Polling.until(() -> {
            consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            return records.size() >= count;
        });
        assertThat(records).hasSize(count);
        return records;
    }

    private KafkaProducer<String, String> producer(String... settings) {
        return new KafkaProducer<>(settings(settings), new StringSerializer(), new StringSerializer());
    }

    private KafkaConsumer<String, String> consumer(String... settings) {
        Map<String, Object> all = settings(settings);
        all.putIfAbsent("fetch.max.wait.ms", "50");
        return new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer());
    }

    private Map<String, Object> settings(String... keysAndValues) {
        Map<String, Object> settings = new HashMap<>(Map.of("bootstrap.servers", "127.0.0.1:" + port));
        for (int i = 0; i < keysAndValues.length; i += 2) {
            settings.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return settings;
    }
}
