package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.server.Security;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaksTest {
    @TempDir
    Path home;

    /** The server reads its own topic as an outside one, so that a connector really logs in. */
    @Test
    @Tag("full")
    void aConnectorFollowsItsSecretAndShowsItNowhere() throws Exception {
        try (GuardedServer server = GuardedServer.withPassword(home);
                Client sql = server.administrator()) {
            String source = "CREATE SOURCE %s (id int) WITH (connector = 'kafka', topic = 'orders',"
                    + " properties.bootstrap.server = '" + server.bootstrap() + "',"
                    + " properties.security.protocol = 'SASL_PLAINTEXT', properties.sasl.mechanism = 'PLAIN',"
                    + " properties.sasl.username = 'feed', properties.sasl.password = %s) FORMAT PLAIN ENCODE JSON";
            sql.run(
                    "CREATE TOPIC orders",
                    "CREATE USER feed PASSWORD 'hunter2' IN ROLE pg_read_all_data",
                    "CREATE SECRET login AS 'hunter2'",
                    source.formatted("named", "SECRET login"),
                    source.formatted("inline", "'hunter2'"),
                    "CREATE SINK kept FROM inline WITH (connector = 'iceberg', type = 'append-only')",
                    "ALTER SOURCE inline RENAME TO written",
                    "DROP USER feed",
                    "CREATE USER feed PASSWORD 'hunter3' IN ROLE pg_read_all_data",
                    "CHECKPOINT");
            assertThatThrownBy(() -> sql.run(source.formatted("s", "'hunter4'")))
                    .hasMessageNotContaining("hunter");
            assertThat(sql.row("SHOW CREATE SOURCE written")).contains("properties.sasl.password = '********'");
            sql.run("ALTER SECRET login AS 'hunter3'");
            server.produce("orders", "{\"id\": 1}");
            sql.await("SELECT count(*) = 1 FROM named");
            sql.await("SELECT last_error IS NOT NULL FROM frazil_catalog.sources WHERE name = 'written'");

            for (String view : sql.rows("SELECT table_schema || '.' || table_name FROM information_schema.tables"
                    + " WHERE table_schema = 'frazil_catalog' OR table_name IN ('pg_stat_activity', 'pg_authid')")) {
                assertThat(sql.rows("SELECT * FROM " + view)).noneMatch(row -> row.contains("hunter"));
            }
            for (Path file : filesIn(home.resolve("warehouse"))) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("hunter");
            }
        }
    }

    @Test
    void noNameLeadsOutOfTheDataFolder() throws Exception {
        Path folder = home.resolve("a/b/data");
        try (GuardedServer server = GuardedServer.withPassword(folder);
                Client sql = server.administrator()) {
            sql.run("CREATE SCHEMA \"..\"", "CREATE TABLE \"..\".\"../../t\" AS SELECT 1 AS \"../c\"");
            List<String> names = List.of("..", "../../out", home + "/out", "%2E%2E");
            for (int i = 0; i < names.size(); i++) {
                sql.run("CREATE SINK \"../../s%d\" FROM \"..\".\"../../t\" WITH (connector = 'iceberg',".formatted(i)
                        + " type = 'append-only', force_append_only = true,"
                        + " database.name = '%1$s', table.name = '%1$s')".formatted(names.get(i)));
            }
            sql.assertFails("CREATE TOPIC \"..\"", "42602", "invalid topic name");
            sql.assertFails("CREATE TOPIC \"../t\"", "42602", "invalid topic name");
            sql.run("FLUSH");
        }
        assertThat(filesIn(home)).allMatch(file -> file.startsWith(folder));
        assertThat(filesIn(home))
                .filteredOn(file -> file.toString().endsWith(".parquet"))
                .hasSize(4)
                .allMatch(file -> file.startsWith(folder.resolve("warehouse")));
    }

    @Test
    void anArchiveKeepsItsSecret() throws Exception {
        try (GuardedServer server = GuardedServer.withPassword(home.resolve("data"));
                Client sql = server.administrator()) {
            sql.run(
                    "CREATE SECRET place AS 'file://" + home.resolve("lake") + "'",
                    "CREATE SECRET key AS 'hunter2'",
                    "CREATE TOPIC kept WITH (archive = 'iceberg', warehouse.path = SECRET place, s3.access.key = 'a', s3.secret.key = SECRET key)");
            assertThat(sql.row("SHOW CREATE TOPIC kept")).doesNotContain("hunter2");
            sql.assertFails("DROP SECRET key CASCADE", "2BP01", "the archive of topic kept");
            sql.run("DROP TOPIC kept", "DROP SECRET key");
        }
    }

    @Test
    void aFailingRowIsShownOnlyToThoseWhoMayReadIt() throws Exception {
        try (GuardedServer server = GuardedServer.start(home, Security.DEFAULT);
                Client sql = server.connect("frazil", "")) {
            sql.run(
                    "CREATE TABLE pay (name text, days int)",
                    "CREATE MATERIALIZED VIEW rates AS SELECT length(name) / days AS rate FROM pay",
                    "CREATE USER ann",
                    "GRANT SELECT ON rates TO ann");
            try (Client ann = server.connect("ann", "")) {
                ann.run("BEGIN", "DECLARE changes CURSOR FOR SUBSCRIBE rates");
                sql.run("INSERT INTO pay VALUES ('private', 0)");
                sql.assertFails("TABLE rates", "22012", "private");
                for (String read : List.of("FETCH 1 changes", "TABLE rates", "SUBSCRIBE rates")) {
                    assertThatThrownBy(() -> ann.run(read))
                            .hasMessageContaining("division by zero")
                            .hasMessageNotContaining("private");
                    ann.run("ROLLBACK");
                }
            }
        }
    }

    private static List<Path> filesIn(Path folder) throws Exception {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
