package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.frazil.server.Security;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String STORE_PASSWORD = "throwaway";

    @TempDir
    static Path home;

    private static KeyStore store;
    private static Path certificate;
    private static GuardedServer server;

    @BeforeAll
    static void start() throws Exception {
        Path file = home.resolve("store.p12");
        run(
                "",
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair -keyalg EC -alias server -dname CN=localhost -ext san=ip:127.0.0.1 -storepass "
                        + STORE_PASSWORD + " -keystore " + file.getFileName());
        store = KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray());
        certificate = pem("CERTIFICATE", store.getCertificate("server").getEncoded());
        Path key = pem(
                "PRIVATE KEY",
                store.getKey("server", STORE_PASSWORD.toCharArray()).getEncoded());
        server = GuardedServer.start(
                home.resolve("data"), Security.DEFAULT.withPassword("key").withTls(certificate, key));
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Test
    void javasClientsVerifyAllThreePorts() throws Exception {
        try (Client sql = server.connect("frazil", "key", "sslmode=verify-full&sslrootcert=" + certificate)) {
            assertThat(sql.rows("SELECT repeat('x', 1000) FROM generate_series(1, 3000)"))
                    .hasSize(3000);
            sql.run("CREATE TOPIC secure");
        }

        Map<String, Object> settings = new HashMap<>(server.kafka("SCRAM-SHA-256", "frazil", "key"));
        settings.putAll(Map.of(
                "security.protocol", "SASL_SSL",
                "ssl.truststore.type", "PEM",
                "ssl.truststore.location", certificate.toString()));
        try (Admin admin = Admin.create(settings)) {
            assertThat(admin.listTopics().names().get()).contains("secure");
        }

        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        URI health = URI.create("https://127.0.0.1:" + server.server().httpPort() + "/healthz");
        assertThat(HttpClient.newBuilder()
                        .sslContext(context)
                        .build()
                        .send(HttpRequest.newBuilder(health).build(), HttpResponse.BodyHandlers.ofString())
                        .body())
                .isEqualTo("ok\n");
    }

    @Test
    void nothingIsTakenInTheClear() throws Exception {
        assertThatThrownBy(() -> server.connect("frazil", "key", "sslmode=disable"))
                .hasMessageContaining("this server requires TLS");
        byte[] smuggled = ByteBuffer.allocate(9).putInt(8).putInt(80_877_103).array();
        assertThat(new String(server.exchange(server.server().postgresPort(), smuggled), UTF_8))
                .contains("unencrypted data after SSL request");
        assertThatThrownBy(() -> Security.DEFAULT.withTls(certificate, certificate))
                .hasMessageContaining("cannot use TLS");
    }

    @Test
    @Tag("full")
    void psqlAndKcatLogInAndSeeTheirPrivileges() throws Exception {
        String script = """
                CREATE USER ann PASSWORD 'key'; CREATE ROLE readers ROLE ann;
                CREATE TABLE t (a int); GRANT SELECT ON t TO readers;
                CREATE TOPIC events; GRANT ALL ON TOPIC events TO readers;
                \\du
                \\dp t
                \\dn+
                \\l
                CREATE SECRET s AS 'hunter2' oops;
                """;
        String url = "postgresql://frazil:key@127.0.0.1:" + server.server().postgresPort()
                + "/frazil?sslmode=verify-ca&sslrootcert=" + certificate.getFileName();
        assertThat(run(script, "psql", "--no-psqlrc --no-align " + url))
                .contains("ann||{readers}", "readers|Cannot login|{}", "frazil=arwdDxt/frazil\nreaders=r/frazil")
                .containsOnlyOnce("ERROR")
                .doesNotContain("hunter2");

        String login = "-b " + server.bootstrap() + " -t events -X security.protocol=SASL_SSL -X ssl.ca.location="
                + certificate.getFileName() + " -X sasl.username=ann -X sasl.password=key -X sasl.mechanism=";
        run("sent\n", "kcat", "-P " + login + "SCRAM-SHA-256");
        assertThat(run("", "kcat", "-C -e -q " + login + "PLAIN")).isEqualTo("sent\n");
    }

    private static Path pem(String label, byte[] content) throws IOException {
        return Files.writeString(
                Files.createTempFile(home, "tls", ".pem"),
                "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                        .formatted(label, Base64.getMimeEncoder().encodeToString(content), label));
    }

    private static String run(String input, String program, String arguments) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(program).directory(home.toFile());
        builder.command().addAll(List.of(arguments.split(" ")));
        Process process = builder.redirectErrorStream(true).start();
        try (OutputStream standardInput = process.getOutputStream()) {
            standardInput.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
