package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.log.LocalDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that gets SIGTERM. */
@Tag("full")
final class TerminatedServerTest {
    @Test
    void rollsBackWhatIsOpenAndTakesACheckpoint(@TempDir Path home) throws Exception {
        Path data = home.resolve("frazil-data");
        try (FrazilProcess server = new FrazilProcess(home, Map.of(), "serve");
                Client sql = server.connect()) {
            sql.run("CREATE TABLE t (id bigint)", "CHECKPOINT");
            List<String> before = checkpoints(data);
            sql.run("INSERT INTO t VALUES (1), (2)", "BEGIN", "INSERT INTO t VALUES (3)");

            server.terminate();

            assertThatThrownBy(() -> sql.run("COMMIT")).isInstanceOf(SQLException.class);
            assertThat(server.output()).contains("stopped").doesNotContain("Exception");
            assertThat(checkpoints(data)).hasSize(1).isNotEqualTo(before);
        }
        try (FrazilProcess server = new FrazilProcess(home, Map.of(), "serve");
                Client sql = server.connect()) {
            assertThat(sql.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2");
        }
    }

    private static List<String> checkpoints(Path data) throws IOException {
        return new LocalDisk()
                .list(data.resolve("store")).stream()
                        .filter(name -> name.startsWith("checkpoint-"))
                        .toList();
    }
}
