package io.frazil.kafka.outside;

import static io.frazil.kafka.Sources.awaitFlush;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.core.type.SqlType;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.Polling;
import io.frazil.kafka.RealBroker;
import io.frazil.kafka.Sources;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class RealBrokerTest {
    private static RealBroker broker;
    private static Admin admin;

    @TempDir
    Path folder;

    private String topic;
    private SourceDefinition source;

    @BeforeAll
    static void startBroker(@TempDir Path brokerFolder) throws Exception {
        broker = new RealBroker(brokerFolder);
        admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
    }

    @AfterAll
    static void stopBroker() {
        admin.close(Duration.ZERO);
        broker.close();
    }

    @BeforeEach
    void defineSource(TestInfo test) {
        topic = test.getTestMethod().orElseThrow().getName();
        source = Sources.define(
                List.of(
                        SourceColumn.declared("id", SqlType.INT4, false),
                        SourceColumn.included("offset", null, null, null)),
                "topic",
                topic,
                "properties.bootstrap.server",
                broker.bootstrapServers());
    }

    @Test
    void onlyCommittedRecordsCountAndAFinalMarkerIsPassed() throws Exception {
        createTopic(Map.of());
        send(0, 0);
        try (KafkaProducer<String, String> producer = producer(Map.of("transactional.id", topic));
                Feed feed = open(OutsideFeed.locate(source))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(record(0, 1)).get();
            assertThat(awaitFlush(feed).offset(0)).isEqualTo(1);
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(record(0, 2)).get();
            producer.abortTransaction();

            Polling.until(() -> awaitFlush(feed).offset(0) == 5);
            assertThat(Sources.read(feed, source, 0, 0, 5, 0, 1)).containsExactly("0|0", "1|1");
        }
    }

    @Test
    void gapsFromCompactionAreNoLoss() throws Exception {
        createTopic(Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
        try (KafkaProducer<String, String> producer = producer(Map.of())) {
            long time = System.currentTimeMillis() - 60_000;
            for (int id : new int[] {1, 2, 2, 2, 3}) {
                time += 1000;
                producer.send(new ProducerRecord<>(topic, 0, time, "key" + id, "{\"id\":" + id + "}"))
                        .get();
            }
        }
        SourceOrigin origin = OutsideFeed.locate(source);
        Polling.until(() -> {
            new ControlledDisk().storage().delete(folder.resolve("copy"));
            try (Feed feed = open(origin)) {
                return Sources.read(feed, source, 0, 0, awaitFlush(feed).offset(0), 0, 1)
                        .equals(List.of("1|0", "2|3", "3|4"));
            }
        });
    }

    @Test
    void recordsRemovedUnreadAreReportedAndAnAddedPartitionIsReadFromItsStart() throws Exception {
        createTopic(Map.of());
        send(0, 0);
        SourceOrigin origin = OutsideFeed.locate(source);
        try (Feed feed = open(origin)) {
            awaitFlush(feed);
        }
        send(0, 1, 2, 3);
        admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(3)))
                .all()
                .get();
        try (Feed feed = open(origin)) {
            assertThat(awaitFlush(feed).offset(0)).isEqualTo(4);
            String loss = "offsets 1 to 2 were removed by the broker before they were read";
            assertThat(Sources.read(feed, source, 0, 0, 4, 0)).containsExactly("0", "3", "!1 " + loss);
            assertThat(feed.lastLoss().orElseThrow()).endsWith("partition 0: " + loss);
            assertThat(feed.lastError()).isEmpty();

            admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            send(1, 4);
            assertThat(awaitFlush(feed).byPartition()).containsExactly(4L, 1L);
            assertThat(Sources.read(feed, source, 1, 0, 1, 0)).containsExactly("4");
        }
    }

    @Test
    void aRecreatedTopicIsNotMistakenForTheOld() throws Exception {
        assertThatThrownBy(() -> OutsideFeed.locate(source)).hasMessageEndingWith("does not exist");
        createTopic(Map.of());
        send(0, 0);
        try (Feed feed = open(OutsideFeed.locate(source))) {
            awaitFlush(feed);
            admin.deleteTopics(List.of(topic)).all().get();
            createTopic(Map.of());
            send(0, 1, 2, 3);
            Polling.until(() -> feed.lastError().orElse("").contains("was deleted and created again"));
            assertThat(feed.durableEnds().offset(0)).isEqualTo(1);
        }
    }

    @Test
    @Tag("full")
    void aPausedSourceKnowsHowFarItIsBehind() throws Exception {
        createTopic(Map.of());
        send(0, 0, 1);
        try (Feed feed = open(OutsideFeed.locate(source))) {
            awaitFlush(feed);
            feed.setPaused(true);
            send(0, 2);
            Polling.until(() -> feed.knownEnds().offset(0) == 3);
            send(0, 3);
            Polling.until(() -> feed.knownEnds().offset(0) == 4);
            assertThat(feed.durableEnds().offset(0)).isLessThan(4);
        }
    }

    @Test
    @Tag("full")
    void aBrokerThatIsDownFailsCreateButNotRecoveryAndIsFollowedWhenItReturns() throws Exception {
        createTopic(Map.of());
        send(0, 0);
        SourceOrigin origin = OutsideFeed.locate(source);
        try (Feed feed = open(origin)) {
            awaitFlush(feed);
        }
        broker.close();
        try (Feed feed = open(origin)) {
            assertThat(Sources.read(feed, source, 0, 0, 1, 0)).containsExactly("0");
            assertThatThrownBy(() -> OutsideFeed.locate(source)).hasMessageStartingWith("could not reach Kafka at");
            Polling.until(() -> feed.lastError().isPresent());

            broker.start();
            send(0, 1);
            Polling.until(
                    () -> feed.durableEnds().offset(0) == 2 && feed.lastError().isEmpty());
        }
    }

    private Feed open(SourceOrigin origin) {
        return OutsideFeed.start(new ControlledDisk().storage(), folder.resolve("copy"), source, origin);
    }

    private void createTopic(Map<String, String> settings) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1).configs(settings)))
                .all()
                .get();
    }

    private void send(int partition, int... ids) throws Exception {
        try (KafkaProducer<String, String> producer = producer(Map.of())) {
            for (int id : ids) {
                producer.send(record(partition, id)).get();
            }
        }
    }

    private ProducerRecord<String, String> record(int partition, int id) {
        return new ProducerRecord<>(topic, partition, null, "{\"id\":" + id + "}");
    }

    private static KafkaProducer<String, String> producer(Map<String, String> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", broker.bootstrapServers());
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }
}
