package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.log.LocalDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Table;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that gets SIGTERM. */
@Tag("full")
final class TerminatedServerTest {
    @Test
    void rollsBackWhatIsOpenCommitsItsSinksAndTakesACheckpoint(@TempDir Path home) throws Exception {
        Path data = home.resolve("frazil-data");
        try (FrazilProcess server = new FrazilProcess(home, Map.of(), "serve");
                Client sql = server.connect()) {
            sql.run(
                    "CREATE TABLE t (id bigint)",
                    "CREATE SINK kept FROM t WITH (connector = 'iceberg', type = 'append-only',"
                            + " force_append_only = true, commit_interval = '1 day')");
            List<String> before = checkpoints(data);
            sql.run("INSERT INTO t VALUES (1), (2)", "BEGIN", "INSERT INTO t VALUES (3)");

            server.terminate();

            assertThatThrownBy(() -> sql.run("COMMIT")).isInstanceOf(SQLException.class);
            assertThat(server.output()).contains("stopped").doesNotContain("Exception");
            assertThat(checkpoints(data)).hasSize(1).isNotEqualTo(before);
        }
        Table table = Lake.table(data, "kept");
        assertThat(Lake.ids(table, table.currentSnapshot())).containsExactly(1L, 2L);
    }

    private static List<String> checkpoints(Path data) throws IOException {
        return new LocalDisk()
                .list(data.resolve("store")).stream()
                        .filter(name -> name.startsWith("checkpoint-"))
                        .toList();
    }
}
