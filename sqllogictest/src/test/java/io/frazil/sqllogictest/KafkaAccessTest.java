package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.server.Security;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaAccessTest {
    @TempDir
    Path folder;

    @Test
    void eachUserCanDoWhatItWasGranted() throws Exception {
        try (GuardedServer server = GuardedServer.withPassword(folder);
                Client sql = server.administrator()) {
            sql.run(
                    "CREATE TOPIC orders",
                    "CREATE TOPIC other",
                    "CREATE USER shop PASSWORD 'key'",
                    "CREATE USER reader PASSWORD 'key'",
                    "GRANT INSERT ON TOPIC orders TO shop",
                    "GRANT SELECT ON TOPIC orders TO reader");
            Map<String, Object> shop = server.kafka("SCRAM-SHA-256", "shop", "key");
            Map<String, Object> reader = server.kafka("PLAIN", "reader", "key");
            try (KafkaProducer<String, String> producer = producer(shop);
                    KafkaConsumer<String, String> consumer = consumer(reader);
                    KafkaConsumer<String, String> intruder = consumer(shop);
                    Admin admin = Admin.create(shop)) {
                producer.send(new ProducerRecord<>("orders", "one")).get();
                for (String topic : List.of("other", "missing")) {
                    assertThatThrownBy(() -> producer.send(new ProducerRecord<>(topic, "x"))
                                    .get())
                            .hasCauseInstanceOf(TopicAuthorizationException.class);
                }

                consumer.subscribe(List.of("orders"));
                List<String> values = new ArrayList<>();
                Client.await("a record", () -> {
                    consumer.poll(Duration.ofMillis(50)).forEach(record -> values.add(record.value()));
                    return !values.isEmpty();
                });
                consumer.commitSync();
                assertThat(values).containsExactly("one");

                intruder.assign(List.of(new TopicPartition("orders", 0)));
                assertThatThrownBy(() -> pollUntilItFails(intruder)).isInstanceOf(TopicAuthorizationException.class);
                assertThat(admin.listTopics().names().get()).containsExactly("orders");
                assertThat(admin.listGroups().all().get()).isEmpty();
                assertThatThrownBy(() -> admin.deleteConsumerGroups(List.of("readers"))
                                .all()
                                .get())
                        .hasCauseInstanceOf(GroupAuthorizationException.class);
                assertThatThrownBy(() ->
                                admin.deleteTopics(List.of("orders")).all().get())
                        .hasCauseInstanceOf(TopicAuthorizationException.class);
                assertThatThrownBy(() -> admin.describeLogDirs(List.of(1))
                                .allDescriptions()
                                .get())
                        .hasCauseInstanceOf(ClusterAuthorizationException.class);

                sql.run("GRANT CREATE ON DATABASE frazil TO shop", "GRANT SELECT ON TOPIC orders TO shop");
                assertThat(admin.listGroups().all().get())
                        .map(GroupListing::groupId)
                        .containsExactly("readers");
                admin.createTopics(List.of(new NewTopic("own", 1, (short) 1)))
                        .all()
                        .get();
                producer.send(new ProducerRecord<>("own", "x")).get();
                admin.deleteTopics(List.of("own")).all().get();

                sql.run("REVOKE ALL ON TOPIC orders FROM reader");
                producer.send(new ProducerRecord<>("orders", "two")).get();
                assertThatThrownBy(() -> pollUntilItFails(consumer)).isInstanceOf(TopicAuthorizationException.class);
            }
        }
    }

    @Test
    void nothingIsServedBeforeALogin() throws Exception {
        Security hurried = Security.DEFAULT.withPassword("key").withLoginTime(Duration.ofSeconds(1));
        try (GuardedServer server = GuardedServer.start(folder, hurried)) {
            int port = server.server().kafkaPort();
            byte[] metadata =
                    ByteBuffer.allocate(18).putInt(14).putShort((short) 3).array();
            assertThat(server.exchange(port, metadata)).isEmpty();
            assertThat(server.exchange(
                            port, ByteBuffer.allocate(4).putInt(1 << 20).array()))
                    .isEmpty();

            // The first version of the handshake, a token without a request around it, and a request that ends it all.
            ByteBuffer login =
                    ByteBuffer.allocate(62).putInt(17).putShort((short) 17).put(new byte[8]);
            login.putShort((short) 5).put("PLAIN".getBytes(UTF_8));
            login.putInt(11)
                    .put("\0frazil\0key".getBytes(UTF_8))
                    .put(metadata)
                    .putInt(4)
                    .putInt(-1);
            assertThat(new String(server.exchange(port, login.array()), UTF_8)).contains("PLAIN", "127.0.0.1");
        }
    }

    @Test
    void anUnknownUserFaresAsAWrongPassword() throws Exception {
        try (GuardedServer server = GuardedServer.withPassword(folder)) {
            for (Map<String, Object> wrong :
                    List.of(server.kafka("SCRAM-SHA-256", "nobody", "x"), server.kafka("PLAIN", "frazil", "x"))) {
                try (Admin admin = Admin.create(wrong)) {
                    assertThatThrownBy(() -> admin.listTopics().names().get())
                            .hasCauseInstanceOf(SaslAuthenticationException.class)
                            .hasMessageContaining("password authentication failed");
                }
            }
        }
    }

    private static void pollUntilItFails(KafkaConsumer<String, String> consumer) throws Exception {
        Client.await("a refusal", () -> !consumer.poll(Duration.ofMillis(50)).isEmpty());
    }

    private static KafkaProducer<String, String> producer(Map<String, Object> login) {
        return new KafkaProducer<>(login, new StringSerializer(), new StringSerializer());
    }

    private static KafkaConsumer<String, String> consumer(Map<String, Object> login) {
        Map<String, Object> settings = new HashMap<>(login);
        settings.putAll(Map.of(
                "group.id",
                "readers",
                "auto.offset.reset",
                "earliest",
                "enable.auto.commit",
                false,
                "fetch.max.wait.ms",
                50));
        return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    }
}
