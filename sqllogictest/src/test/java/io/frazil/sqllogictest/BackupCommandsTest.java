package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import io.frazil.server.Security;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code backup} and {@code restore} as processes. */
@Tag("full")
final class BackupCommandsTest {

    @TempDir
    Path home;

    @Test
    void aRunningOrKilledServerIsFoundByItsFolder() throws Exception {
        try (FrazilProcess server = new FrazilProcess(home, Map.of(), "serve");
                Client sql = server.connect()) {
            sql.run(
                    "CREATE TABLE t AS SELECT 1 AS id",
                    "CREATE SINK s FROM t WITH (connector = 'iceberg', force_append_only = true)",
                    "FLUSH");
            assertThat(run(0, Map.of(), "backup", "running")).contains("backed up");
            sql.run("INSERT INTO t VALUES (2)");
            assertThat(run(1, Map.of(), "restore", "running", "--replace")).contains("in use");
        }
        run(0, Map.of(), "backup", "killed", "--data-dir", "frazil-data");
        assertThat(run(1, Map.of(), "restore", "killed")).contains("already holds a database", "--replace");

        for (Map.Entry<String, String> rows :
                Map.of("running", "1 | 1", "killed", "2 | 2").entrySet()) {
            Path folder = home.resolve("from-" + rows.getKey());
            run(0, Map.of(), "restore", rows.getKey(), "--data-dir", folder.toString());
            try (GuardedServer restored = GuardedServer.start(folder, Security.DEFAULT);
                    Client sql = restored.administrator()) {
                assertThat(sql.row("SELECT count(*), (SELECT count(*) FROM s) FROM t"))
                        .isEqualTo(rows.getValue());
            }
        }
    }

    @Test
    void onlyTheAdministratorBacksUpToS3AndAllComesBack() throws Exception {
        TopicPartition partition = new TopicPartition("events", 0);
        try (S3Proxy s3 = new S3Proxy(Files.createDirectory(home.resolve("s3")))) {
            Map<String, String> variables = Map.of(
                    "FRAZIL_PASSWORD", GuardedServer.PASSWORD,
                    "FRAZIL_S3_ENDPOINT", s3.endpoint(),
                    "AWS_ACCESS_KEY_ID", S3Proxy.ACCESS_KEY,
                    "AWS_SECRET_ACCESS_KEY", S3Proxy.SECRET_KEY);
            try (GuardedServer server = GuardedServer.withPassword(home.resolve("data"));
                    Client sql = server.administrator();
                    Admin admin = Admin.create(server.kafka("PLAIN", "frazil", GuardedServer.PASSWORD))) {
                sql.run(
                        "CREATE USER ann PASSWORD 'hers'",
                        "CREATE SECRET lake_key AS '" + S3Proxy.SECRET_KEY + "'",
                        "CREATE SOURCE events (id int) WITH (connector = 'kafka', topic = 'events') FORMAT PLAIN ENCODE JSON",
                        "CREATE SINK history FROM events WITH (connector = 'iceberg', catalog.type = 'jdbc',"
                                + " catalog.uri = 'jdbc:sqlite:" + home.resolve("lake.db") + "',"
                                + " warehouse.path = 's3://lake/tables', "
                                + s3.options().replace("'" + S3Proxy.SECRET_KEY + "'", "SECRET lake_key") + ")",
                        "GRANT SELECT ON history TO ann");
                server.produce("events", "{\"id\":1}");
                admin.alterConsumerGroupOffsets("readers", Map.of(partition, new OffsetAndMetadata(1)))
                        .all()
                        .get();
                String port = Integer.toString(server.server().httpPort());

                assertThat(statusFor("ann:hers", port)).isEqualTo(403);
                assertThat(run(1, Map.of(), "backup", "local", "--http-port", port))
                        .contains("FRAZIL_PASSWORD");
                assertThat(home.resolve("local")).doesNotExist();
                run(0, variables, "backup", "s3://lake/backups/one", "--http-port", port);

                server.produce("events", "{\"id\":2}");
                sql.run("FLUSH");
            }
            assertThat(run(0, variables, "restore", "s3://lake/backups/one/", "--data-dir", "new"))
                    .contains("warning: sink history: its table has 1 row", "restored the backup");

            try (GuardedServer server = GuardedServer.start(home.resolve("new"), Security.DEFAULT);
                    Client sql = server.administrator();
                    Client ann = server.connect("ann", "hers");
                    Admin admin = Admin.create(server.kafka("PLAIN", "frazil", GuardedServer.PASSWORD))) {
                server.produce("events", "{\"id\":3}");
                sql.run("FLUSH");
                assertThat(ann.rows("SELECT id FROM history ORDER BY id")).containsExactly("1", "2", "3");
                assertThat(admin.listConsumerGroupOffsets("readers")
                                .partitionsToOffsetAndMetadata()
                                .get()
                                .get(partition)
                                .offset())
                        .isEqualTo(1);
            }
        }
    }

    private static int statusFor(String credentials, String port) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/backup"))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(StandardCharsets.UTF_8)))
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    private String run(int exitCode, Map<String, String> variables, String... arguments) throws Exception {
        try (FrazilProcess command = new FrazilProcess(home, variables, arguments)) {
            int code = command.awaitExit();
            assertThat(code).as(command.output()).isEqualTo(exitCode);
            return command.output();
        }
    }
}
