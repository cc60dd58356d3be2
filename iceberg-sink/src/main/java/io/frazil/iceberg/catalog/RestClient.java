package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Concealment;
import io.frazil.core.option.Options;
import io.frazil.core.option.Secret;
import io.frazil.iceberg.files.RemoteWait;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * Logs in to a REST catalog and sends it requests. Thread-safe.
 *
 * <p>Iceberg's own client lets the server name classes to load and other hosts to call, reads values such as {@code
 * env:NAME} from the environment, and gives up renewing a token after an outage. This one calls only the configured
 * addresses, follows no redirect, and gets a new token whenever the old one is refused.
 */
final class RestClient {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_MESSAGE_LENGTH = 500;

    /** Unauthorized, and the status that the specification has for an expired token. */
    private static final List<Integer> TOKEN_REFUSED = List.of(401, 419);

    private final CatalogSettings settings;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    private Login current = new Login(0);

    /** What the catalog has given to the credentials of one {@linkplain Options#revision revision}. */
    private static final class Login {
        final long revision;
        volatile @Nullable String token;
        volatile @Nullable Map<String, String> configuration;

        Login(long revision) {
            this.revision = revision;
        }
    }

    /** An answer, whose body is missing unless it is JSON. */
    record Reply(int status, JsonNode body) {
        boolean isSuccess() {
            return status / 100 == 2;
        }

        /** Whether the catalog itself gave this error, rather than a proxy in front of it. */
        boolean isError(int expected) {
            return status == expected && body.path("error").isObject();
        }
    }

    RestClient(CatalogSettings settings) {
        this.settings = settings;
    }

    /** The properties that the catalog gives its clients. */
    Map<String, String> configuration() {
        Login login = login();
        Map<String, String> known = login.configuration;
        if (known == null) {
            String query = settings.warehouse()
                    .map(warehouse -> "?warehouse=" + RESTUtil.encodeString(warehouse))
                    .orElse("");
            JsonNode body = expect(send("v1/config" + query, null));
            known = new HashMap<>(strings(body.path("defaults")));
            known.putAll(strings(body.path("overrides")));
            login.configuration = known;
        }
        return known;
    }

    /** Gets {@code path}, or posts {@code json} to it. A failure to get any answer is thrown. */
    Reply send(String path, @Nullable String json) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(settings.restAddress() + "/" + path))
                .header("Accept", "application/json")
                .header("X-Iceberg-Access-Delegation", "vended-credentials");
        if (json != null) {
            request.header("Content-Type", "application/json").POST(BodyPublishers.ofString(json));
        }
        Login login = login();
        Options options = settings.options();
        Optional<String> credential = options.text(CatalogSettings.CREDENTIAL);
        String token = Optional.ofNullable(login.token)
                .or(() -> options.text(CatalogSettings.TOKEN))
                .orElse(null);
        if (token != null || credential.isEmpty()) {
            Reply reply = exchange(bearing(request, token));
            if (credential.isEmpty() || !TOKEN_REFUSED.contains(reply.status())) {
                return reply;
            }
        }
        token = fetchToken(credential.get().strip(), options);
        login.token = token;
        return exchange(bearing(request, token));
    }

    private synchronized Login login() {
        long revision = settings.options().revision();
        if (current.revision != revision) {
            current = new Login(revision);
        }
        return current;
    }

    /** The body of a successful reply. */
    JsonNode expect(Reply reply) {
        if (!reply.isSuccess() || !reply.body().isObject()) {
            throw refusal(reply);
        }
        return reply.body();
    }

    SqlException refusal(Reply reply) {
        JsonNode error = reply.body().path("error");
        String message = withoutSecrets(error.isObject() ? error.path("message").asText() : error.asText());
        return new SqlException(
                TOKEN_REFUSED.contains(reply.status())
                        ? SqlState.INVALID_AUTHORIZATION_SPECIFICATION
                        : reply.status() == 403 ? SqlState.INSUFFICIENT_PRIVILEGE : SqlState.IO_ERROR,
                settings + " answered with status " + reply.status()
                        + (reply.isSuccess() ? ", but not as an Iceberg catalog does" : "")
                        + (message.isEmpty() ? "" : ": ")
                        + message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH)));
    }

    static Map<String, String> strings(JsonNode object) {
        Map<String, String> strings = new HashMap<>();
        object.properties().stream()
                .filter(field -> !field.getValue().isNull())
                .forEach(field -> strings.put(field.getKey(), field.getValue().asText()));
        return strings;
    }

    /** OAuth's client credentials flow. The credential is {@code id:secret}, or only a secret. */
    private String fetchToken(String credential, Options options) {
        Map<String, String> form = new HashMap<>();
        int colon = credential.indexOf(':');
        form.put("grant_type", "client_credentials");
        form.put("scope", options.text(CatalogSettings.SCOPE).orElse("catalog"));
        form.put("client_secret", credential.substring(colon + 1));
        if (colon >= 0) {
            form.put("client_id", credential.substring(0, colon));
        }
        URI address = settings.tokenAddress().orElseGet(() -> URI.create(settings.restAddress() + "/v1/oauth/tokens"));
        Reply reply = exchange(HttpRequest.newBuilder(address)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(RESTUtil.encodeFormData(form))));
        JsonNode token = expect(reply).path("access_token");
        if (!token.isTextual()) {
            throw refusal(reply);
        }
        return token.asText();
    }

    private static HttpRequest.Builder bearing(HttpRequest.Builder request, @Nullable String token) {
        if (token == null) {
            return request;
        }
        if (!token.strip().matches("\\p{Graph}+")) {
            // The HTTP client's own complaint would repeat it.
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "the catalog's token is not a valid bearer token");
        }
        return request.setHeader("Authorization", "Bearer " + token.strip());
    }

    private Reply exchange(HttpRequest.Builder request) {
        CompletableFuture<HttpResponse<String>> sent =
                http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8));
        try {
            HttpResponse<String> response =
                    RemoteWait.await(sent.copy().orTimeout(REQUEST_TIMEOUT.toSeconds(), TimeUnit.SECONDS));
            return new Reply(response.statusCode(), parse(response.body()));
        } catch (ExecutionException e) {
            throw unreachable(
                    e.getCause() instanceof TimeoutException
                            ? "no answer in " + REQUEST_TIMEOUT.toSeconds() + " seconds"
                            : String.valueOf(e.getCause()));
        } finally {
            sent.cancel(true);
        }
    }

    private static JsonNode parse(String body) {
        try {
            return JsonUtil.mapper().readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    private SqlException unreachable(String reason) {
        return new SqlException(SqlState.UNABLE_TO_CONNECT, "could not reach " + settings + ": " + reason);
    }

    /** A server may quote what it refuses. */
    private String withoutSecrets(String message) {
        Options options = settings.options();
        Concealment concealment = Concealment.NONE.with(requireNonNullElse(login().token, ""));
        for (Secret secret : options.secrets()) {
            concealment = concealment.with(secret.reveal());
        }
        return concealment.apply(message);
    }
}
