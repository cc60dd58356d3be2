package io.frazil.sqllogictest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The console's files and endpoints, without a browser. */
@Timeout(120)
class ConsoleTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern REFERENCE =
            Pattern.compile("(?:from '|import '|import\\('|href=\"|src=\")([./][^'\"]+)");
    private static final String NO_SESSIONS =
            "SELECT count(*) = 0 FROM pg_stat_activity WHERE application_name = 'console'";

    @TempDir
    static Path folder;

    private static GuardedServer server;
    private static Client sql;
    private static String administrator;
    private static String ann;

    @BeforeAll
    static void start() throws Exception {
        server = GuardedServer.withPassword(folder);
        sql = server.administrator();
        sql.run("CREATE USER ann PASSWORD 'x'", "CREATE TABLE quiet (a int)");
        administrator = logIn("frazil", "open+sesame");
        ann = logIn("ann", "x");
    }

    @AfterAll
    static void stop() throws Exception {
        sql.close();
        server.close();
    }

    @Test
    void everyFileThatThePageNamesIsServedWithoutALoginAndNoOther() throws Exception {
        Set<URI> seen = new HashSet<>();
        Deque<URI> wanted = new ArrayDeque<>(List.of(address("/")));
        while (!wanted.isEmpty()) {
            URI file = wanted.pop();
            if (seen.add(file)) {
                HttpResponse<String> response = send(HttpRequest.newBuilder(file));
                assertThat(response.statusCode()).as(file.getPath()).isEqualTo(200);
                assertThat(response.headers()
                                .firstValue("Content-Security-Policy")
                                .orElseThrow())
                        .contains("default-src 'none'", "trusted-types 'none'")
                        .doesNotContain("unsafe");
                REFERENCE.matcher(response.body()).results().forEach(match -> wanted.add(file.resolve(match.group(1))));
            }
        }
        assertThat(seen).contains(address("/console/lib/codemirror.js"), address("/console/lib/uplot.js"));
        for (String path :
                List.of("/console/../Assets.class", "/console/%2e%2e/x.js", "/console/data", "/console/no.js")) {
            assertThat(send(HttpRequest.newBuilder(address(path))).statusCode())
                    .as(path)
                    .isEqualTo(404);
        }
        String version = send(HttpRequest.newBuilder(address("/")))
                .headers()
                .firstValue("ETag")
                .orElseThrow();
        assertThat(send(HttpRequest.newBuilder(address("/")).header("If-None-Match", version))
                        .statusCode())
                .isEqualTo(304);
    }

    @Test
    void aRequestNeedsALoginAndARightBody() throws Exception {
        for (String path : List.of("/api/sql", "/api/cancel", "/api/watch")) {
            assertThat(send(post(path, "wrong", "{}")).statusCode()).isEqualTo(401);
            assertThat(send(post(path, ann, "{}").GET()).statusCode()).isEqualTo(405);
            assertThat(send(post(path, ann, "{}").header("Origin", "http://localhost:1"))
                            .statusCode())
                    .isEqualTo(403);
            for (String body : List.of("", "null", "{}", "SELECT 1", "[1]", "{\"relations\": [null]}")) {
                assertThat(send(post(path, ann, body)).body()).startsWith("the body must be JSON such as");
            }
        }
        assertThat(send(post("/api/sql", ann, " ".repeat((1 << 20) + 1))).statusCode())
                .isEqualTo(413);
        assertThat(last(run(ann, "SELECT * FROM quiet")).get("state").asText()).isEqualTo("42501");
        try (Answer answer = watch(ann, Map.of("schema", "public", "name", "quiet"))) {
            assertThat(answer.next("Unreadable").at("/failure/state").asText()).isEqualTo("42501");
        }
    }

    @Test
    void aScriptIsOneTransactionAndItsValuesAreText() throws Exception {
        List<JsonNode> events = run(administrator, "DROP TABLE IF EXISTS t; SELECT 9007199254740993, 0.10, NULL, ''");
        assertThat(events)
                .extracting(event -> event.get("type").asText())
                .containsExactly("Started", "Notice", "Done", "Columns", "Rows", "Done");
        assertThat(events.get(4).get("rows")).hasToString("[[\"9007199254740993\",\"0.10\",null,\"\"]]");

        JsonNode failure = last(run(administrator, "INSERT INTO quiet VALUES (1); SELECT '😀', b FROM quiet"));
        assertThat(failure.get("state").asText()).isEqualTo("42703");
        assertThat(failure.get("position").asInt()).isEqualTo(43);
        assertThat(last(run(administrator, "BEGIN; INSERT INTO quiet VALUES (1)"))
                        .get("message")
                        .asText())
                .startsWith("the transaction was rolled back");
        assertThat(sql.rows("SELECT * FROM quiet")).isEmpty();
        assertThat(last(run(administrator, "COPY quiet FROM STDIN"))
                        .get("state")
                        .asText())
                .isEqualTo("0A000");
    }

    @Test
    void aResultIsBoundedButAWriteIsWhole() throws Exception {
        sql.run("CREATE TABLE many (a int)");
        List<JsonNode> events = run(administrator, "INSERT INTO many SELECT generate_series(1, 3000) RETURNING a");
        assertThat(events.get(2).get("rows")).hasSize(1000);
        assertThat(last(events).get("truncated").asBoolean()).isTrue();
        assertThat(sql.row("SELECT count(*) FROM many")).isEqualTo("3000");
        assertThat(last(run(administrator, "SELECT * FROM many LIMIT 1000"))
                        .get("tag")
                        .asText())
                .isEqualTo("SELECT 1000");

        JsonNode wide =
                run(administrator, "SELECT repeat('x', 30000) FROM many").get(2).get("rows");
        assertThat(wide.size()).isBetween(200, 220);
        assertThat(wide.at("/0/0").asText()).hasSizeLessThan(20_100).endsWith("(cut short)");
    }

    @Test
    void aRunIsCancelledByItsUserOrByLeaving() throws Exception {
        sql.run("CREATE TABLE followed (a int)");
        try (Answer answer = new Answer("/api/sql", administrator, Map.of("sql", "SUBSCRIBE followed"))) {
            String run = JSON.writeValueAsString(
                    Map.of("run", answer.next("Started").get("run").asText()));
            answer.next("Columns");
            send(post("/api/cancel", ann, run));
            sql.run("INSERT INTO followed VALUES (5)");
            assertThat(answer.next("Rows").at("/rows/0/2").asText()).isEqualTo("5");
            send(post("/api/cancel", administrator, run));
            assertThat(answer.next("Failure").get("state").asText()).isEqualTo("57014");
        }
        try (Answer answer = new Answer("/api/sql", administrator, Map.of("sql", "SUBSCRIBE followed"))) {
            answer.next("Rows");
            assertThat(sql.row(NO_SESSIONS)).isEqualTo("f");
        }
        sql.await(NO_SESSIONS);
    }

    @Test
    void aWatchSendsTheFirstRowsAtEachChangeAndOutlastsAnError() throws Exception {
        sql.run(
                "CREATE TABLE numbers (n int)",
                "INSERT INTO numbers SELECT generate_series(1, 600)",
                "CREATE MATERIALIZED VIEW \"a\"\"; b\" AS SELECT n AS \"n\"\"\", 1 / n AS inverse FROM numbers",
                "CREATE VIEW plain AS SELECT count(*) FROM numbers");
        try (Answer answer = watch(
                administrator, Map.of("schema", "public", "name", "a\"; b", "orderBy", "n\"", "descending", true))) {
            JsonNode frame = answer.next("Frame");
            assertThat(frame.get("rows")).hasSize(500);
            assertThat(frame.get("truncated").asBoolean()).isTrue();
            assertThat(frame.at("/rows/0/0").asText()).isEqualTo("600");
            sql.run("DELETE FROM numbers WHERE n > 2");
            assertThat(answer.next("Frame").get("rows")).hasToString("[[\"2\",\"0\"],[\"1\",\"1\"]]");
            sql.run("INSERT INTO numbers VALUES (0)");
            assertThat(answer.next("Unreadable").at("/failure/state").asText()).isEqualTo("22012");
            sql.run("DELETE FROM numbers WHERE n <> 1");
            assertThat(answer.next("Frame").get("rows")).hasSize(1);
        }
        try (Answer answer = watch(administrator, Map.of("schema", "public", "name", "plain"))) {
            assertThat(answer.next("Frame").get("polled").asBoolean()).isTrue();
        }
    }

    @Test
    void aTailResumesAfterItsLastEpoch() throws Exception {
        sql.run("CREATE TABLE log (line text)", "INSERT INTO log VALUES ('before')");
        String epoch;
        try (Answer answer = watch(administrator, Map.of("schema", "public", "name", "log", "tail", true))) {
            assertThat(answer.next("Arrivals").get("rows")).isEmpty();
            sql.run("INSERT INTO log VALUES ('seen')");
            JsonNode arrivals = answer.next("Arrivals");
            assertThat(arrivals.get("rows")).hasToString("[[\"seen\"]]");
            epoch = arrivals.get("epoch").asText();
        }
        sql.run("INSERT INTO log VALUES ('missed')");
        try (Answer answer =
                watch(administrator, Map.of("schema", "public", "name", "log", "tail", true, "after", epoch))) {
            assertThat(answer.next(event -> !event.get("rows").isEmpty()).get("rows"))
                    .hasToString("[[\"missed\"]]");
        }
    }

    private static String logIn(String user, String password) throws Exception {
        HttpResponse<String> response =
                send(post("/v1/oauth/tokens", "", "client_id=" + user + "&client_secret=" + password));
        return JSON.readTree(response.body()).get("access_token").asText();
    }

    private static URI address(String path) {
        return URI.create("http://127.0.0.1:" + server.server().httpPort() + path);
    }

    private static HttpRequest.Builder post(String path, String token, String body) {
        return HttpRequest.newBuilder(address(path))
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static List<JsonNode> run(String token, String script) throws Exception {
        String body = send(post("/api/sql", token, JSON.writeValueAsString(Map.of("sql", script))))
                .body();
        return JSON.readerFor(JsonNode.class).<JsonNode>readValues(body).readAll(new ArrayList<>());
    }

    private static JsonNode last(List<JsonNode> events) {
        return events.get(events.size() - 1);
    }

    private static Answer watch(String token, Map<String, Object> relation) throws Exception {
        return new Answer("/api/watch", token, Map.of("relations", List.of(relation)));
    }

    /** An answer that is read as it comes. Closing it hangs up. */
    private static final class Answer implements AutoCloseable {
        private final BufferedReader lines;

        Answer(String path, String token, Map<String, Object> request) throws Exception {
            InputStream body = HTTP.send(
                            post(path, token, JSON.writeValueAsString(request)).build(),
                            HttpResponse.BodyHandlers.ofInputStream())
                    .body();
            lines = new BufferedReader(new InputStreamReader(body, UTF_8));
        }

        JsonNode next(String type) throws IOException {
            return next(event -> event.get("type").asText().equals(type));
        }

        JsonNode next(Predicate<JsonNode> wanted) throws IOException {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!line.isEmpty() && wanted.test(JSON.readTree(line))) {
                    return JSON.readTree(line);
                }
            }
            throw new AssertionError("the answer has ended");
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }
}
