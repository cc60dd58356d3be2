package io.frazil.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The read side of a schema registry's HTTP API, on loopback. Tests register schemas by calling it. */
public final class LocalRegistry implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern BY_ID = Pattern.compile("/schemas/ids/(\\d+)");
    private static final Pattern BY_VERSION = Pattern.compile("/subjects/([^/]+)/versions/(latest|\\d+)");

    private final List<ObjectNode> schemas = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private volatile String authorization;
    private volatile int failingStatus;

    /** That a schema uses, under {@code name}, a version of another subject. */
    public record Reference(String name, String subject, int version) {}

    public LocalRegistry() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
    }

    /** A key or value as a registry's serializers write it. */
    public static byte[] frame(int id, byte[] body) {
        return ByteBuffer.allocate(5 + body.length)
                .put((byte) 0)
                .putInt(id)
                .put(body)
                .array();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /**
     * Adds the next version of a subject, and returns its id. Ids count from 1.
     *
     * @param type AVRO, PROTOBUF or JSON
     */
    public synchronized int register(String subject, String type, String text, Reference... references) {
        ObjectNode schema = JSON.createObjectNode()
                .put("subject", subject)
                .put("version", versionsOf(subject).size() + 1)
                .put("id", schemas.size() + 1)
                .put("schema", text);
        if (!type.equals("AVRO")) {
            schema.put("schemaType", type);
        }
        schema.set("references", JSON.valueToTree(references));
        schemas.add(schema);
        return schemas.size();
    }

    public void requireLogin(String user, String password) {
        authorization = "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** Answers every request with this status, as a proxy before a broken registry would; or, given 0, no longer. */
    public void failWith(int status) {
        failingStatus = status;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getRawPath();
        Matcher byId = BY_ID.matcher(path);
        Matcher byVersion = BY_VERSION.matcher(path);
        if (failingStatus != 0) {
            reply(exchange, failingStatus, "<html>unavailable</html>");
        } else if (authorization != null
                && !authorization.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            refuse(exchange, 401, 401, "Unauthorized");
        } else if (byId.matches()) {
            int id = Integer.parseInt(byId.group(1));
            if (id < 1 || id > schemas.size()) {
                refuse(exchange, 404, 40403, "Schema " + id + " not found");
            } else {
                reply(exchange, 200, schemas.get(id - 1).deepCopy().without(List.of("subject", "version", "id")));
            }
        } else if (byVersion.matches()) {
            List<ObjectNode> versions = versionsOf(URLDecoder.decode(byVersion.group(1), UTF_8));
            int version = byVersion.group(2).equals("latest") ? versions.size() : Integer.parseInt(byVersion.group(2));
            if (version < 1 || version > versions.size()) {
                refuse(exchange, 404, versions.isEmpty() ? 40401 : 40402, "Subject or version not found");
            } else {
                reply(exchange, 200, versions.get(version - 1));
            }
        } else {
            refuse(exchange, 404, 404, "HTTP 404 Not Found");
        }
    }

    private List<ObjectNode> versionsOf(String subject) {
        return schemas.stream()
                .filter(schema -> schema.get("subject").asText().equals(subject))
                .toList();
    }

    private static void refuse(HttpExchange exchange, int status, int code, String message) throws IOException {
        reply(exchange, status, JSON.createObjectNode().put("error_code", code).put("message", message));
    }

    private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
        byte[] bytes = body.toString().getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
