package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What retention leaves on the disk while relations use a topic. */
final class TopicRetentionTest {
    private static final String FROM_TOPIC =
            " (n int) WITH (connector = 'kafka', topic = 'numbers') FORMAT PLAIN ENCODE JSON";
    private static final String SINK =
            "CREATE SINK kept FROM numbers WITH (connector = 'iceberg', type = 'append-only')";

    @Test
    void filesOutliveTheReadersThatNeedThemAndNoLonger() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client sql = new Client(frazil.connect());
                Client reader = new Client(frazil.connect())) {
            sql.run("CREATE SOURCE numbers" + FROM_TOPIC, "CREATE TABLE stored" + FROM_TOPIC);
            frazil.produce("numbers", 0, List.of("{\"n\": 1}"));
            sql.run(SINK, "FLUSH", "DROP SINK kept");
            frazil.produce("numbers", 0, List.of("{\"n\": 10}"));
            frazil.produce("numbers", 0, List.of("{\"n\": 100}"));
            sql.run("FLUSH");
            reader.run("BEGIN ISOLATION LEVEL REPEATABLE READ", "SELECT count(*) FROM stored");

            sql.run("ALTER TOPIC numbers SET (retention.bytes = 0)", "CHECKPOINT");
            assertThat(sql.row("SELECT count(*), (SELECT sum(n) FROM stored) FROM numbers"))
                    .isEqualTo("0 | 111");
            assertThat(reader.row("SELECT sum(n) FROM numbers")).isEqualTo("111");
            reader.run("COMMIT");
            Client.await("the first segment is removed", () -> !hasFirstSegment(frazil.dataFolder()));

            try (Connection connection = frazil.connect();
                    Statement statement = connection.createStatement()) {
                statement.execute(SINK);
                assertThat(statement.getWarnings().getMessage()).contains("offsets 1 to 2", "no longer retained");
            }
            sql.assertFails("DROP TOPIC numbers", "2BP01", "other objects depend on it");
        }
    }

    private static boolean hasFirstSegment(Path dataFolder) throws Exception {
        try (Stream<Path> topics = Files.list(dataFolder.resolve("topics"))) {
            return topics.anyMatch(topic -> Files.exists(topic.resolve("0/0000000000000000000.log")));
        }
    }
}
