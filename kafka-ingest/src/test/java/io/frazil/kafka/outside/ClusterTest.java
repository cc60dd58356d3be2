package io.frazil.kafka.outside;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.core.type.SqlType;
import io.frazil.kafka.ControlledDisk;
import io.frazil.kafka.Polling;
import io.frazil.kafka.RealBroker;
import io.frazil.kafka.Sources;
import io.frazil.kafka.source.Feed;
import io.frazil.kafka.source.SourceColumn;
import io.frazil.kafka.source.SourceDefinition;
import io.frazil.kafka.source.SourceOrigin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Apache Kafka as three brokers, of which the second and the third hold the one partition. */
@Tag("full")
@Timeout(300)
class ClusterTest {
    @TempDir
    Path folder;

    @Test
    void aNewLeaderIsFollowedAndOneThatLacksRecordsIsNot() throws Exception {
        try (RealBroker first = new RealBroker(Files.createDirectory(folder.resolve("1")));
                RealBroker second = first.addBroker(2, Files.createDirectory(folder.resolve("2")));
                RealBroker third = first.addBroker(3, Files.createDirectory(folder.resolve("3")));
                Admin admin = Admin.create(Map.of("bootstrap.servers", first.bootstrapServers()))) {
            admin.createTopics(List.of(new NewTopic("events", Map.of(0, List.of(2, 3)))
                            .configs(Map.of("unclean.leader.election.enable", "true"))))
                    .all()
                    .get();
            send(first, 0, 1);
            SourceDefinition source = Sources.define(
                    List.of(SourceColumn.declared("id", SqlType.INT4, false)),
                    "properties.bootstrap.server",
                    first.bootstrapServers());
            SourceOrigin origin = OutsideFeed.locate(source);
            try (Feed feed = open(source, origin)) {
                Polling.until(() -> feed.durableEnds().offset(0) == 2);
                second.close();
                send(first, 2, 3);
                Polling.until(() -> feed.durableEnds().offset(0) == 4);
                assertThat(Sources.read(feed, source, 0, 0, 4, 0)).containsExactly("0", "1", "2", "3");

                third.close();
                Polling.until(() -> feed.lastError().orElse("").endsWith("partition 0 has no leader"));
            }

            // Its log soon reaches further than the source had read, so only the leader epoch tells.
            second.start();
            send(first, 12, 13, 14);
            try (Feed feed = open(source, origin)) {
                Polling.until(() -> feed.stoppage().isPresent());
                assertThat(feed.lastError().orElseThrow()).contains("partition 0 has lost offsets 2 to 3");
                assertThat(feed.durableEnds().offset(0)).isEqualTo(4);
            }
        }
    }

    private Feed open(SourceDefinition source, SourceOrigin origin) {
        return OutsideFeed.start(new ControlledDisk().storage(), folder.resolve("copy"), source, origin);
    }

    private static void send(RealBroker broker, int... ids) throws Exception {
        Map<String, Object> settings = Map.of("bootstrap.servers", broker.bootstrapServers());
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (int id : ids) {
                producer.send(new ProducerRecord<>("events", "{\"id\":" + id + "}"))
                        .get();
            }
        }
    }
}
