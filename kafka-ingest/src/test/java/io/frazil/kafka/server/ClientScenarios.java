package io.frazil.kafka.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.kafka.Polling;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DeletedRecords;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.GroupSubscribedToTopicException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Kafka's Java clients must see of any broker. A subclass runs one, which all the scenarios share. */
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClientScenarios {
    private int scenarios;
    private Clients clients;
    private Admin admin;

    /** Of this scenario's topic, and of its group. */
    private String name;

    private TopicPartition first;

    abstract String bootstrapServers();

    /** Stops the broker without warning, and starts it again. */
    abstract void crash() throws Exception;

    @BeforeEach
    void connect() {
        name = "scenario-" + ++scenarios;
        first = new TopicPartition(name, 0);
        clients = new Clients(bootstrapServers());
        admin = clients.admin();
    }

    @AfterEach
    void disconnect() {
        clients.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void keysHeadersAndTombstonesComeBackByteForByte(String codec) throws Exception {
        clients.createTopic(name, 1);
        byte[] odd = {0, (byte) 0xff, '\n'};
        List<Header> headers =
                List.of(new RecordHeader("é", odd), new RecordHeader("é", null), new RecordHeader("", new byte[0]));
        long now = System.currentTimeMillis();
        List<ProducerRecord<byte[], byte[]>> sent = List.of(
                new ProducerRecord<>(name, 0, now, odd, odd, headers),
                new ProducerRecord<>(name, 0, now - 5, odd, null, List.of()),
                new ProducerRecord<>(name, 0, now + 5, null, new byte[0]),
                new ProducerRecord<>(name, 0, now, new byte[0], new byte[100_000]));
        KafkaProducer<byte[], byte[]> producer = clients.producer("compression.type", codec);
        sent.stream().map(producer::send).toList().forEach(Clients::get);
        KafkaConsumer<byte[], byte[]> consumer = clients.consumer();
        consumer.assign(List.of(first));
        List<ConsumerRecord<byte[], byte[]>> read = Clients.read(consumer, sent.size());
        for (int offset = 0; offset < sent.size(); offset++) {
            assertThat(read.get(offset).key()).isEqualTo(sent.get(offset).key());
            assertThat(read.get(offset).value()).isEqualTo(sent.get(offset).value());
            assertThat(read.get(offset).headers()).isEqualTo(sent.get(offset).headers());
            assertThat(read.get(offset).timestamp()).isEqualTo(sent.get(offset).timestamp());
        }
    }

    @Test
    void offsetsAreFoundByTimeAmongTheRecordsThatAreLeft() throws Exception {
        clients.createTopic(name, 1, "retention.ms", "-1");
        clients.produceAt(first, 100, 300, 200, 400, 350);
        assertThat(offsetOf(OffsetSpec.forTimestamp(150))).isEqualTo(1);
        assertThat(offsetOf(OffsetSpec.forTimestamp(401))).isEqualTo(-1);
        assertThat(offsetOf(OffsetSpec.maxTimestamp())).isEqualTo(3);

        assertThat(deleteBefore(2).get().lowWatermark()).isEqualTo(2);
        assertThat(offsetOf(OffsetSpec.earliest())).isEqualTo(2);
        assertThat(offsetOf(OffsetSpec.latest())).isEqualTo(5);
        assertThat(offsetOf(OffsetSpec.forTimestamp(150))).isEqualTo(2);
        assertRefused(deleteBefore(6), org.apache.kafka.common.errors.OffsetOutOfRangeException.class);

        KafkaConsumer<byte[], byte[]> consumer = clients.consumer("auto.offset.reset", "none");
        consumer.assign(List.of(first));
        consumer.seek(first, 1);
        assertThatThrownBy(() -> consumer.poll(Duration.ofSeconds(60))).isInstanceOf(OffsetOutOfRangeException.class);
    }

    @Test
    void recordsExpireFromAQuietTopic() throws Exception {
        clients.createTopic(name, 1, "retention.ms", "60000");
        clients.produceAt(first, 1000, 2000);
        Polling.until(() -> offsetOf(OffsetSpec.earliest()) == 2);
        assertThat(offsetOf(OffsetSpec.latest())).isEqualTo(2);
    }

    @Test
    void anAdminCreatesGrowsDescribesAndDeletesTopics() throws Exception {
        clients.createTopic(name, 2);
        assertRefused(
                admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all(), TopicExistsException.class);
        assertRefused(
                admin.createTopics(List.of(new NewTopic("copied", 1, (short) 3)))
                        .all(),
                InvalidReplicationFactorException.class);
        assertRefused(grow(1), InvalidPartitionsException.class);
        grow(3).get();
        Node broker = admin.describeCluster().nodes().get().iterator().next();
        Polling.until(() ->
                Clients.get(admin.describeTopics(List.of(name)).allTopicNames()).get(name).partitions().stream()
                                .filter(partition -> partition.leader().id() == broker.id())
                                .count()
                        == 3);
        assertThat(admin.listPartitionReassignments().reassignments().get()).isEmpty();

        clients.produce(first, 10);
        assertThat(admin.describeLogDirs(List.of(broker.id()))
                        .allDescriptions()
                        .get()
                        .get(broker.id())
                        .values())
                .singleElement()
                .satisfies(disk ->
                        assertThat(disk.replicaInfos().get(first).size()).isPositive());

        admin.deleteTopics(List.of(name)).all().get();
        Polling.until(() -> !Clients.get(admin.listTopics().names()).contains(name));
        assertRefused(admin.deleteTopics(List.of(name)).all(), UnknownTopicOrPartitionException.class);
    }

    @Test
    void settingsAreDescribedAlteredAndHonoured() throws Exception {
        clients.createTopic(name, 1, "max.message.bytes", "1000", "retention.ms", "86400000");
        assertThat(setting("retention.ms").value()).isEqualTo("86400000");
        assertThat(setting("cleanup.policy").value()).isEqualTo("delete");
        assertRefused(
                clients.producer().send(new ProducerRecord<>(name, new byte[2000])), RecordTooLargeException.class);
        assertRefused(alter("retention.ms", "soon", AlterConfigOp.OpType.SET), InvalidConfigurationException.class);
        assertRefused(alter("colour", "red", AlterConfigOp.OpType.SET), InvalidConfigurationException.class);

        alter("retention.bytes", "5000", AlterConfigOp.OpType.SET).get();
        alter("retention.ms", "", AlterConfigOp.OpType.DELETE).get();
        Polling.until(() -> setting("retention.ms").isDefault());
        assertThat(setting("retention.bytes").value()).isEqualTo("5000");
        assertThat(setting("retention.bytes").source()).isEqualTo(ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void membersSharePartitionsAndTakeOverFromOneThatLeaves(String protocol) throws Exception {
        clients.createTopic(name, 2);
        KafkaConsumer<byte[], byte[]> staying = clients.member(name, protocol);
        KafkaConsumer<byte[], byte[]> leaving = clients.member(name, protocol);
        Polling.until(() -> Clients.assigned(staying) * Clients.assigned(leaving) == 1);
        assertThat(staying.assignment()).doesNotContainAnyElementsOf(leaving.assignment());
        Polling.until(() -> group().groupState() == GroupState.STABLE);
        assertThat(group().members()).hasSize(2);
        assertThat(group().type().toString()).isEqualToIgnoringCase(protocol);
        assertRefused(admin.deleteConsumerGroups(List.of(name)).all(), GroupNotEmptyException.class);

        TopicPartition handedOver = leaving.assignment().iterator().next();
        clients.produce(handedOver, 3);
        Clients.read(leaving, 3);
        leaving.commitSync();
        assertRefused(
                admin.deleteConsumerGroupOffsets(name, Set.of(handedOver)).all(),
                GroupSubscribedToTopicException.class);
        leaving.close();
        clients.produce(handedOver, 2);
        assertThat(Clients.read(staying, 2)).extracting(ConsumerRecord::offset).containsExactly(3L, 4L);
        // A classic rebalance takes every partition away, and then reads on from what was committed.
        staying.commitSync();

        grow(3).get();
        Polling.until(() -> Clients.assigned(staying) == 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aStaticMemberGetsItsPartitionsBackWithoutARebalance(String protocol) throws Exception {
        clients.createTopic(name, 2);
        KafkaConsumer<byte[], byte[]> other = clients.member(name, protocol, "group.instance.id", "other");
        KafkaConsumer<byte[], byte[]> before = clients.member(name, protocol, "group.instance.id", "restarted");
        Polling.until(() -> Clients.assigned(other) * Clients.assigned(before) == 1);
        Set<TopicPartition> owned = before.assignment();
        int generation = before.groupMetadata().generationId();
        before.close();

        KafkaConsumer<byte[], byte[]> after = clients.member(name, protocol, "group.instance.id", "restarted");
        Polling.until(() -> Clients.assigned(after) == 1);
        assertThat(after.assignment()).isEqualTo(owned);
        assertThat(after.groupMetadata().generationId()).isEqualTo(generation);
    }

    @Test
    void aPatternThatTheBrokerMatchesFindsItsTopics() throws Exception {
        clients.createTopic(name, 2);
        KafkaConsumer<byte[], byte[]> consumer = clients.consumer("group.id", name, "group.protocol", "consumer");
        consumer.subscribe(new SubscriptionPattern(name + "(-[a-z]+)?"));
        Polling.until(() -> Clients.assigned(consumer) == 2);
    }

    @Test
    void groupsAndTheirOffsetsSurviveACrash() throws Exception {
        clients.createTopic(name, 1);
        clients.produce(first, 5);
        Map<TopicPartition, OffsetAndMetadata> offsets = Map.of(first, new OffsetAndMetadata(3, "note"));
        KafkaConsumer<byte[], byte[]> member = clients.member(name, "classic");
        Clients.read(member, 5);
        member.commitSync(offsets);
        String memberId = member.groupMetadata().memberId();

        crash();
        assertThat(committed()).isEqualTo(offsets);
        assertThat(group().members())
                .singleElement()
                .satisfies(found -> assertThat(found.consumerId()).isEqualTo(memberId));
        member.commitSync(offsets);
        member.close();
        assertThat(Clients.read(clients.member(name, "consumer"), 2))
                .extracting(ConsumerRecord::offset)
                .containsExactly(3L, 4L);
    }

    @Test
    void anAdminAltersAndDeletesOffsetsAndGroups() throws Exception {
        clients.createTopic(name, 2);
        TopicPartition second = new TopicPartition(name, 1);
        admin.alterConsumerGroupOffsets(name, Map.of(first, new OffsetAndMetadata(7), second, new OffsetAndMetadata(9)))
                .all()
                .get();
        assertThat(admin.listGroups().all().get())
                .extracting(GroupListing::groupId)
                .contains(name);
        assertThat(group().groupState()).isEqualTo(GroupState.EMPTY);
        admin.deleteConsumerGroupOffsets(name, Set.of(second)).all().get();
        assertThat(committed()).isEqualTo(Map.of(first, new OffsetAndMetadata(7)));

        admin.deleteTopics(List.of(name)).all().get();
        Polling.until(() -> committed().isEmpty());
        admin.deleteConsumerGroups(List.of(name)).all().get();
        assertRefused(admin.describeConsumerGroups(List.of(name)).all(), GroupIdNotFoundException.class);
    }

    private long offsetOf(OffsetSpec wanted) {
        return Clients.get(admin.listOffsets(Map.of(first, wanted)).partitionResult(first))
                .offset();
    }

    private Future<DeletedRecords> deleteBefore(long offset) {
        return admin.deleteRecords(Map.of(first, RecordsToDelete.beforeOffset(offset)))
                .lowWatermarks()
                .get(first);
    }

    private Future<Void> grow(int partitions) {
        return admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions)))
                .all();
    }

    private ConfigEntry setting(String key) {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        return Clients.get(admin.describeConfigs(List.of(topic)).all())
                .get(topic)
                .get(key);
    }

    private Future<Void> alter(String key, String value, AlterConfigOp.OpType operation) {
        return admin.incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.TOPIC, name),
                        List.of(new AlterConfigOp(new ConfigEntry(key, value), operation))))
                .all();
    }

    private ConsumerGroupDescription group() {
        return Clients.get(admin.describeConsumerGroups(List.of(name)).all()).get(name);
    }

    private Map<TopicPartition, OffsetAndMetadata> committed() {
        return Clients.get(admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata());
    }

    private static void assertRefused(Future<?> call, Class<? extends Exception> error) {
        assertThatThrownBy(call::get).hasCauseInstanceOf(error);
    }
}
