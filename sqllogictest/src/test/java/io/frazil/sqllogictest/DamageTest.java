package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import io.frazil.core.error.SqlException;
import io.frazil.engine.EngineOptions;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import io.frazil.server.Ports;
import io.frazil.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Data folders that are not as a server left them. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class DamageTest {
    private static final int SEAL_BYTES = 16;
    private static final String SUMS = "SELECT (SELECT sum(n) FROM numbers), (TABLE total), (SELECT sum(n) FROM own),"
            + " (SELECT sum(n) FROM copied), (SELECT sum(n) FROM spooled), (SELECT sum(n) FROM journaled)";
    private static final String WHOLE = "5050 | 5050 | 5050 | 7 | 5050 | 9";

    @TempDir
    Path home;

    @Test
    void aFlippedByteIsNamedAndNeverServed() throws Exception {
        try (EmbeddedFrazil outside = new EmbeddedFrazil()) {
            outside.produce("far", 0, List.of("{\"n\": 7}"));
            Path crashed = crashedFolder(outside.bootstrap());
            Map<Path, byte[]> files = contentsOf(crashed);
            files.keySet()
                    .removeIf(file ->
                            file.startsWith("warehouse") || file.startsWith("scratch") || files.get(file).length == 0);
            assertThat(files.keySet().stream().map(file -> file.getName(0).toString()))
                    .contains("format", "journal", "topics", "feeds", "spools", "store");
            assertThat(outcomeOf(crashed, Path.of("format"), files.get(Path.of("format"))))
                    .isEqualTo(WHOLE);

            for (Map.Entry<Path, byte[]> file : files.entrySet()) {
                String name = file.getKey().getFileName().toString();
                // The end is the hardest, since a log may be torn there. SegmentedLogTest flips all the rest.
                int last = file.getValue().length - 1 - (name.endsWith(".log") ? SEAL_BYTES : 0);
                byte[] damaged = file.getValue().clone();
                damaged[name.endsWith(".sst") ? 20 : last] ^= 1;
                String outcome = outcomeOf(crashed, file.getKey(), damaged);
                // A block of a table file is checked when it is read, and one that holds only old values never is.
                if (!name.endsWith(".sst") || !outcome.equals(WHOLE)) {
                    assertThat(outcome).as("%s", file.getKey()).contains("damaged", name);
                }
            }
        }
    }

    @Test
    void aFolderOfALaterFormatIsRefusedUntouched() throws Exception {
        start().close();
        new Storage(new LocalDisk(), failure -> {}).writeFile(data().resolve("format"), 3, new byte[0]);
        Files.writeString(data().resolve("scratch/left"), "by the later version");
        Map<Path, byte[]> before = contentsOf(data());

        assertThatThrownBy(this::start).hasMessageContaining("needs a later version");
        assertThat(Maps.transformValues(contentsOf(data()), Arrays::hashCode))
                .isEqualTo(Maps.transformValues(before, Arrays::hashCode));
    }

    @Test
    void aFolderOfAnEarlierFormatIsRaisedSoThatItsVersionRefusesIt() throws Exception {
        Storage storage = new Storage(new LocalDisk(), failure -> {});
        storage.createFolder(data());
        storage.writeFile(data().resolve("format"), 1, new byte[0]);
        start().close();

        assertThatThrownBy(() -> storage.readFile(data().resolve("format"), 1)).hasMessageContaining("has format 2");
    }

    private Path crashedFolder(String outsideBroker) throws Exception {
        String json = " FORMAT PLAIN ENCODE JSON";
        try (Server server = start();
                Client sql = connect(server)) {
            sql.run(
                    "CREATE TABLE numbers (n int)",
                    "CREATE TABLE journaled (n int)",
                    "CREATE TOPIC near WITH (retention_bytes = '1 GB')",
                    "CREATE SOURCE own (n int) WITH (connector = 'kafka', topic = 'near')" + json,
                    "CREATE SOURCE far (n int) WITH (connector = 'kafka', topic = 'far', properties.bootstrap.server = '"
                            + outsideBroker + "')" + json,
                    "CREATE MATERIALIZED VIEW copied AS TABLE far",
                    "CREATE MATERIALIZED VIEW total AS SELECT sum(n) FROM numbers",
                    "CREATE SINK sent FROM numbers WITH (connector = 'kafka', topic = 'near')" + json
                            + " (force_append_only = true)",
                    "INSERT INTO numbers SELECT generate_series(1, 100)",
                    "FLUSH",
                    "CREATE SINK spooled FROM own WITH (connector = 'iceberg', type = 'append-only',"
                            + " commit_interval = '1 day')");
            sql.await("SELECT count(*) = 100 FROM spooled");
            sql.run("CHECKPOINT", "INSERT INTO journaled VALUES (9)");
            EmbeddedFrazil.copy(data(), home.resolve("crashed"));
            return home.resolve("crashed");
        }
    }

    /** The sums, or the error that comes in their place, with other content in one file. */
    private String outcomeOf(Path crashed, Path file, byte[] content) throws IOException {
        new LocalDisk().delete(data());
        EmbeddedFrazil.copy(crashed, data());
        Files.write(data().resolve(file), content);
        try (Server server = start();
                Client sql = connect(server)) {
            return sql.row(SUMS);
        } catch (SqlException | SQLException e) {
            return e.getMessage();
        }
    }

    private Server start() throws IOException {
        return Server.start(
                EngineOptions.of(data(), 64 << 20, failure -> {}).withCheckpointInterval(Duration.ofDays(1)),
                Ports.anyFree());
    }

    private static Client connect(Server server) throws SQLException {
        return FrazilProcess.connect(Integer.toString(server.postgresPort()));
    }

    private Path data() {
        return home.resolve("data");
    }

    private static Map<Path, byte[]> contentsOf(Path folder) throws IOException {
        Map<Path, byte[]> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(folder.relativize(file), Files.readAllBytes(file));
            }
        }
        return contents;
    }
}
