package io.frazil.kafka.format.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.kafka.format.FieldValues;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks a registry's servers in turn. The options are read for each request, so that a changed secret counts at once. */
final class Requests {
    static final String URLS = "schema.registry";
    static final String USER = "schema.registry.username";
    static final String PASSWORD = "schema.registry.password";

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int MAX_ANSWER_BYTES = 8 << 20;
    private static final int OK = 200;
    private static final int NOT_FOUND = 404;

    /** A registry's {@code error_code} is the HTTP status and two more digits. */
    private static final int CODES_PER_STATUS = 100;

    /** Made at the first request. The client follows no redirect, and so reaches only the servers that are named. */
    private static final class Shared {
        static final HttpClient CLIENT = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TIMEOUT)
                .build();
        static final ObjectMapper JSON = new ObjectMapper();
    }

    private final Options options;

    Requests(Options options) {
        this.options = options;
    }

    /** The answer that holds a schema; or nothing if a server says that there is none, and no other has it. */
    Optional<JsonNode> get(String path) {
        SqlException failure = null;
        boolean denied = false;
        for (String server : servers()) {
            try {
                Optional<JsonNode> answer = ask(server, path);
                if (answer.isPresent()) {
                    return answer;
                }
                denied = true;
            } catch (SqlException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null && !denied) {
            throw failure;
        }
        return Optional.empty();
    }

    private List<String> servers() {
        List<String> servers = Arrays.stream(options.required(URLS).split(",", -1))
                .map(url -> url.strip().replaceFirst("/+$", ""))
                .toList();
        if (!servers.stream().allMatch(Requests::isServer)) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "invalid value for option \"" + URLS + "\"")
                    .withHint(
                            "It must be a URL such as http://host:8081, or several with commas between. Credentials go in "
                                    + USER + " and " + PASSWORD + ".");
        }
        return servers;
    }

    private static boolean isServer(String url) {
        try {
            URI uri = new URI(url);
            return ("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()))
                    && uri.getHost() != null
                    && uri.getPort() <= Character.MAX_VALUE
                    && uri.getUserInfo() == null
                    && uri.getQuery() == null
                    && uri.getFragment() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private Optional<JsonNode> ask(String server, String path) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        int status = send(server, path, body);
        JsonNode answer = parse(body);
        if (status == OK && answer.path("schema").isTextual()) {
            return Optional.of(answer);
        }
        if (status == NOT_FOUND && answer.path("error_code").asInt() / CODES_PER_STATUS == NOT_FOUND) {
            return Optional.empty();
        }
        String message = FieldValues.shorten(answer.path("message").asText());
        throw new SqlException(
                SqlState.CONNECTION_FAILURE,
                "the schema registry at " + server + " answered " + path + " with status " + status
                        + (message.isEmpty() ? " and no schema" : ": " + message));
    }

    private int send(String server, String path, ByteArrayOutputStream body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + path))
                .header("Accept", "application/vnd.schemaregistry.v1+json, application/json");
        if (options.text(USER).isPresent() || options.text(PASSWORD).isPresent()) {
            String credentials =
                    options.required(USER) + ":" + options.text(PASSWORD).orElse("");
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
        }
        CompletableFuture<HttpResponse<Void>> response = Shared.CLIENT.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> part.ifPresent(bytes -> append(bytes, body))));
        try {
            return response.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).statusCode();
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw unreachable(server, Objects.requireNonNullElse(cause.getMessage(), "no connection could be made"));
        } catch (TimeoutException e) {
            throw unreachable(server, "no answer in " + TIMEOUT.toSeconds() + " seconds");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unreachable(server, "the request was stopped");
        } finally {
            response.cancel(true);
        }
    }

    private static void append(byte[] part, ByteArrayOutputStream body) {
        if (body.size() + part.length > MAX_ANSWER_BYTES) {
            throw new IllegalStateException("its answer is longer than " + (MAX_ANSWER_BYTES >> 20) + " MB");
        }
        body.writeBytes(part);
    }

    private static JsonNode parse(ByteArrayOutputStream body) {
        try {
            return Shared.JSON.readTree(body.toString(UTF_8));
        } catch (JacksonException notJson) {
            return Shared.JSON.missingNode();
        }
    }

    private static SqlException unreachable(String server, String reason) {
        return new SqlException(
                SqlState.UNABLE_TO_CONNECT, "could not reach the schema registry at " + server + ": " + reason);
    }
}
