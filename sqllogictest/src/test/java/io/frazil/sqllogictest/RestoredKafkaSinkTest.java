package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.kafka.RealBroker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sinks to Apache Kafka that have sent more since the backup. */
@Tag("full")
final class RestoredKafkaSinkTest {

    @Test
    void aPlainSinkGoesOnAndAnUpsertSinkStops(@TempDir Path home) throws Exception {
        try (RealBroker broker = new RealBroker(Files.createDirectory(home.resolve("broker")));
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
                BackedUpServer server = new BackedUpServer(home)) {
            admin.createTopics(List.of(new NewTopic("plain", 1, (short) 1), new NewTopic("keyed", 1, (short) 1)))
                    .all()
                    .get();
            String kafka = "connector = 'kafka', properties.bootstrap.server = '" + broker.bootstrapServers() + "'";
            server.sql()
                    .run(
                            "CREATE TABLE t (id int PRIMARY KEY) APPEND ONLY",
                            "CREATE SINK plain FROM t WITH (" + kafka + ", topic = 'plain') FORMAT PLAIN ENCODE JSON",
                            "CREATE SINK keyed FROM t WITH (" + kafka + ", topic = 'keyed') FORMAT UPSERT ENCODE JSON",
                            "INSERT INTO t VALUES (1)",
                            "FLUSH");
            server.backUp("backup");
            server.sql().run("INSERT INTO t VALUES (2)", "FLUSH");

            assertThat(server.restore("backup")).contains("sink keyed: stopped", "sink plain: its topic has 1 message");

            // This message gets the number that the last one before the restore had.
            server.sql()
                    .run(
                            "DROP SINK keyed",
                            "INSERT INTO t VALUES (3)",
                            "CREATE SOURCE sent (id int) WITH (" + kafka
                                    + ", topic = 'plain') FORMAT PLAIN ENCODE JSON",
                            "FLUSH");
            assertThat(server.sql().rows("SELECT id FROM sent ORDER BY id")).containsExactly("1", "2", "3");
        }
    }
}
