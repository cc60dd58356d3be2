package io.frazil.server.http;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import io.frazil.core.login.User;
import java.io.IOException;
import java.io.OutputStream;
import java.net.SocketAddress;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request, and the means to answer it once. */
public final class Request {
    private final HttpExchange exchange;
    private final String prefix;
    private @Nullable User user;

    Request(HttpExchange exchange, String prefix) {
        this.exchange = exchange;
        this.prefix = prefix;
    }

    void loggedIn(User loggedIn) {
        user = loggedIn;
    }

    /** Who has logged in, if the route {@linkplain Route#needsLogin needs that}. */
    public User user() {
        return requireNonNull(user, "the route needs no login");
    }

    SocketAddress clientAddress() {
        return exchange.getRemoteAddress();
    }

    SocketAddress serverAddress() {
        return exchange.getLocalAddress();
    }

    public String method() {
        return exchange.getRequestMethod();
    }

    /** Refuses any other method. */
    public void requireMethod(String... allowed) {
        if (!List.of(allowed).contains(method())) {
            setHeader("Allow", String.join(", ", allowed));
            throw new Refusal(HTTP_BAD_METHOD, "this path takes only " + String.join(" and ", allowed));
        }
    }

    /** Refuses any path below the route's own. */
    public void requireOwnPath() {
        if (!path().isEmpty()) {
            throw HttpPort.notFound();
        }
    }

    /** The path below the route's own, still percent-encoded. It is empty or starts with a slash. */
    public String path() {
        return exchange.getRequestURI().getRawPath().substring(prefix.length());
    }

    /** The decoded parameters of the query. */
    public Map<String, String> query() {
        String query = exchange.getRequestURI().getRawQuery();
        return parameters(query == null ? "" : query);
    }

    /** The decoded parameters of a form in the body. */
    public Map<String, String> form(int mostBytes) throws IOException {
        return parameters(new String(body(mostBytes), UTF_8));
    }

    @SuppressWarnings("UnusedException") // The cause may quote a password.
    private static Map<String, String> parameters(String encoded) {
        Map<String, String> parameters = new LinkedHashMap<>();
        try {
            for (String pair : Splitter.on('&').omitEmptyStrings().split(encoded)) {
                List<String> parts = Splitter.on('=').limit(2).splitToList(pair);
                parameters.put(
                        URLDecoder.decode(parts.get(0), UTF_8),
                        parts.size() == 1 ? "" : URLDecoder.decode(parts.get(1), UTF_8));
            }
        } catch (IllegalArgumentException e) {
            throw new Refusal(HTTP_BAD_REQUEST, "a parameter is not properly percent-encoded");
        }
        return parameters;
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
    }

    /** Reads the body, and refuses one that is too long. */
    public byte[] body(int mostBytes) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(mostBytes + 1);
        if (body.length > mostBytes) {
            throw new Refusal(HTTP_ENTITY_TOO_LARGE, "the request is larger than the limit of " + mostBytes + " bytes");
        }
        return body;
    }

    /** Sets a header of the response, before that begins. */
    public void setHeader(String name, String value) {
        exchange.getResponseHeaders().set(name, value);
    }

    /** Answers without a body. */
    public void respond(int status) throws IOException {
        exchange.sendResponseHeaders(status, -1);
    }

    public void respond(int status, String contentType, byte[] body) throws IOException {
        setHeader("Content-Type", contentType);
        if (body.length == 0 || method().equals("HEAD")) {
            respond(status);
        } else {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    public void respondWithText(int status, String text) throws IOException {
        respond(status, "text/plain; charset=utf-8", text.getBytes(UTF_8));
    }

    /**
     * Begins an answer of unknown length, which ends when the route returns. A flush sends what has been written. Writing
     * blocks while the client is behind, and throws once it has gone. The thread is interrupted when the server stops.
     */
    public OutputStream stream(int status, String contentType) throws IOException {
        setHeader("Content-Type", contentType);
        exchange.sendResponseHeaders(status, 0);
        return exchange.getResponseBody();
    }

    boolean isAnswered() {
        return exchange.getResponseCode() != -1;
    }
}
