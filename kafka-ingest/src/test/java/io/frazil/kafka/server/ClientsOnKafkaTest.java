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
    private static final String PROMPTNESS = """
            group.initial.rebalance.delay.ms=0
            group.consumer.min.heartbeat.interval.ms=200
            group.consumer.heartbeat.interval.ms=200
            log.initial.task.delay.ms=0
            log.retention.check.interval.ms=200
            """;

    private RealBroker broker;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        broker = new RealBroker(folder, PROMPTNESS);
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
