package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.frazil.server.Security;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpPortTest {
    private static final String TOKENS = "/v1/oauth/tokens";

    /** A path that answers 404 to whoever has logged in. */
    private static final String GUARDED = "/nothing-here";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @TempDir
    Path folder;

    @Test
    void aPageFromElsewhereCannotReachAServerWithoutAPassword() throws Exception {
        try (GuardedServer open = GuardedServer.start(folder, Security.DEFAULT)) {
            String own = "localhost:" + open.server().httpPort();
            assertThat(status(open, "Host: " + own)).isEqualTo(200);
            assertThat(status(open, "Host: [::1]:80")).isEqualTo(200);
            assertThat(status(open, "Host: " + own, "Origin: http://" + own)).isEqualTo(200);
            assertThat(status(open, "Host: " + own, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"))
                    .isEqualTo(200);

            assertThat(status(open, "Host: rebound.example", "Origin: http://rebound.example"))
                    .isEqualTo(403);
            assertThat(status(open, "Host: 127.0.0.1.example")).isEqualTo(403);
            assertThat(status(open, "Host: " + own, "Origin: http://localhost:1"))
                    .isEqualTo(403);
            assertThat(status(open, "Host: " + own, "Origin: null")).isEqualTo(403);
            assertThat(status(open, "Host: " + own, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: script"))
                    .isEqualTo(403);

            byte[] post = "POST / HTTP/1.1\r\nHost: localhost\r\n\r\nCREATE TABLE t (a int)".getBytes(UTF_8);
            assertThat(new String(open.exchange(open.server().postgresPort(), post), UTF_8))
                    .contains("FATAL", "08P01");
            assertThat(open.exchange(open.server().kafkaPort(), post)).isEmpty();
        }
    }

    @Test
    void passwordsAndTokensLogIn() throws Exception {
        String token;
        try (GuardedServer server = GuardedServer.withPassword(folder)) {
            assertThat(send(server, "/readyz", null, null).body()).isEqualTo("ok\n");
            assertThat(send(server, GUARDED, null, null).headers().firstValue("WWW-Authenticate"))
                    .hasValueSatisfying(challenge -> assertThat(challenge).startsWith("Basic"));
            assertThat(loginStatus(server, basic("frazil", GuardedServer.PASSWORD)))
                    .isEqualTo(404);
            for (String wrong : new String[] {basic("frazil", "x"), basic("nobody", ""), "Basic !", "Bearer x", "x"}) {
                assertThat(loginStatus(server, wrong)).isEqualTo(401);
            }
            assertThat(send(server, TOKENS, null, "client_id=frazil&client_secret=x")
                            .body())
                    .contains("invalid_client");
            assertThat(send(server, TOKENS, null, "x".repeat(20_000)).statusCode())
                    .isEqualTo(413);
            token = token(send(server, TOKENS, null, "client_id=frazil&client_secret=open+sesame"));
            assertThat(loginStatus(server, token.replaceFirst("~\\d", "~9"))).isEqualTo(401);
        }
        try (GuardedServer server = GuardedServer.withPassword(folder)) {
            server.clock().advance(Duration.ofMinutes(40));
            String renewed = token(send(server, TOKENS, token, ""));
            server.clock().advance(Duration.ofMinutes(40));
            assertThat(loginStatus(server, token)).isEqualTo(401);
            assertThat(loginStatus(server, renewed)).isEqualTo(404);
        }
        try (GuardedServer server = GuardedServer.start(folder, Security.DEFAULT.withPassword("another"))) {
            assertThat(loginStatus(server, token)).isEqualTo(401);
        }
    }

    private static String token(HttpResponse<String> response) throws IOException {
        return "Bearer "
                + new JsonMapper().readTree(response.body()).get("access_token").asText();
    }

    private static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    private int loginStatus(GuardedServer server, String authorization) throws Exception {
        return send(server, GUARDED, authorization, null).statusCode();
    }

    private HttpResponse<String> send(GuardedServer server, String path, String authorization, String form)
            throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                URI.create("http://127.0.0.1:" + server.server().httpPort() + path));
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        if (form != null) {
            request.POST(HttpRequest.BodyPublishers.ofString(form));
        }
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Java's client does not let a request choose its Host. */
    private static int status(GuardedServer server, String... headers) throws IOException {
        String request = "GET /healthz HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
        String response = new String(server.exchange(server.server().httpPort(), request.getBytes(UTF_8)), UTF_8);
        return Integer.parseInt(response.substring(9, 12));
    }
}
