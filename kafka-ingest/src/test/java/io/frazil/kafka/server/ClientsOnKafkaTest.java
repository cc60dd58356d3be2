package io.frazil.kafka.server;

import io.frazil.kafka.RealBroker;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Shows that the scenarios expect what Apache Kafka does. */
@Tag("full")
final class ClientsOnKafkaTest extends ClientScenarios {
    private RealBroker broker;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        broker = new RealBroker(folder);
    }

    @AfterAll
    void stop() {
        broker.close();
    }

    @Override
    String bootstrapServers() {
        return broker.bootstrapServers();
    }

    @Override
    void crash() throws Exception {
        broker.close();
        broker.start();
    }
}
