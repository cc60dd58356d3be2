package io.frazil.kafka.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.OpenPorts;
import io.frazil.kafka.topic.TopicUsers;
import io.frazil.kafka.topic.Topics;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ClientsOnFrazilTest extends ClientScenarios {
    private final OpenPorts ports = new OpenPorts();
    private Path folder;
    private Topics topics;
    private KafkaServer server;
    private int port;

    @BeforeAll
    void startIn(@TempDir Path temporary) {
        folder = temporary;
        start();
    }

    @AfterAll
    void stop() {
        server.close();
        topics.close();
        ports.close();
    }

    @Override
    String bootstrapServers() {
        return "127.0.0.1:" + port;
    }

    /** Closing writes nothing, so it leaves the files as a crash would. */
    @Override
    void crash() {
        server.close();
        topics.close();
        start();
    }

    @Test
    void aTopicThatIsMadeAgainWhileNoCoordinatorRunsInheritsNoOffsets() {
        try (Clients clients = new Clients(bootstrapServers())) {
            topics.create("twice", 1);
            Clients.get(clients.admin()
                    .alterConsumerGroupOffsets(
                            "readers", Map.of(new TopicPartition("twice", 0), new OffsetAndMetadata(5)))
                    .all());
            crash();
            topics.drop("twice");
            topics.create("twice", 1);
            assertThat(Clients.get(
                            clients.admin().listConsumerGroupOffsets("readers").partitionsToOffsetAndMetadata()))
                    .isEmpty();
        }
    }

    private void start() {
        topics = new Topics(new ControlledDisk().storage(), folder);
        topics.serve(TopicUsers.NONE);
        server = ports.serve(topics, port);
        port = server.port();
    }
}
