package io.frazil.iceberg.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequestParser;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.rest.responses.LoadTableResponseParser;
import org.apache.iceberg.util.JsonUtil;

/** A REST catalog on Iceberg's own request handlers. It keeps metadata files in memory, and no other files. */
public final class FakeRestCatalog extends FakeService {
    public static final String CREDENTIAL = "client:oauth-secret-5be0";

    /** The only token that it accepts, and grants for {@link #CREDENTIAL}. */
    public volatile String token = "token-c41d";

    /** The storage properties that it sends with each table. */
    public volatile Map<String, String> vended = Map.of();

    public final InMemoryCatalog tables = new InMemoryCatalog();

    public FakeRestCatalog(String warehouse) {
        tables.initialize("fake", Map.of("warehouse", warehouse));
    }

    /** The options that reach it. */
    public Map<String, String> options() {
        return Map.of("catalog.type", "rest", "catalog.uri", address(), "catalog.credential", CREDENTIAL);
    }

    @Override
    boolean isCommit(HttpExchange request, byte[] body) {
        return new String(body, UTF_8).contains("\"requirements\"");
    }

    @Override
    synchronized Answer answer(HttpExchange request, byte[] bytes) {
        String path = request.getRequestURI().getRawPath();
        String body = new String(bytes, UTF_8);
        if (path.equals("/v1/oauth/tokens")) {
            Map<String, String> form = RESTUtil.decodeFormData(body);
            return CREDENTIAL.equals(form.get("client_id") + ":" + form.get("client_secret"))
                    ? new Answer(200, "{\"token_type\": \"bearer\", \"access_token\": \"" + token + "\"}")
                    : new Answer(401, "{\"error\": \"invalid_client " + form.get("client_secret") + "\"}");
        }
        String authorization = request.getRequestHeaders().getFirst("Authorization");
        if (!("Bearer " + token).equals(authorization)) {
            return error(401, "cannot accept " + authorization);
        }
        if (path.equals("/v1/config")) {
            return new Answer(200, "{\"defaults\": {}, \"overrides\": {\"prefix\": \"lake\"}}");
        }
        try {
            return route(List.of(path.substring("/v1/lake/".length()).split("/", -1)), body);
        } catch (NoSuchTableException e) {
            return error(404, e.getMessage());
        } catch (CommitFailedException e) {
            return error(409, e.getMessage());
        }
    }

    private Answer route(List<String> path, String body) {
        if (path.size() == 1) {
            tables.createNamespace(
                    Namespace.of(JsonUtil.getStringArray(json(body).get("namespace"))));
            return new Answer(200, body);
        }
        Namespace namespace = RESTUtil.decodeNamespaceAsPathSegment(path.get(1), "%1F");
        if (path.size() == 2) {
            return tables.namespaceExists(namespace) ? new Answer(200, "{}") : error(404, "no such namespace");
        }
        if (path.size() == 3) {
            return loaded(CatalogHandlers.createTable(tables, namespace, creation(json(body))));
        }
        TableIdentifier table = TableIdentifier.of(namespace, RESTUtil.decodePathSegment(path.get(3)));
        return loaded(
                body.isEmpty()
                        ? CatalogHandlers.loadTable(tables, table, SnapshotMode.ALL)
                        : CatalogHandlers.updateTable(tables, table, UpdateTableRequestParser.fromJson(body)));
    }

    private static CreateTableRequest creation(JsonNode request) {
        Schema schema = SchemaParser.fromJson(request.get("schema"));
        return CreateTableRequest.builder()
                .withName(request.get("name").asText())
                .withSchema(schema)
                .withPartitionSpec(PartitionSpecParser.fromJson(schema, request.get("partition-spec")))
                .setProperties(JsonUtil.getStringMap("properties", request))
                .build();
    }

    private Answer loaded(LoadTableResponse response) {
        ObjectNode reply = (ObjectNode) json(LoadTableResponseParser.toJson(response));
        reply.putArray("storage-credentials").addObject().put("prefix", "s3://").putPOJO("config", vended);
        return new Answer(200, reply.toString());
    }

    private static Answer error(int status, String message) {
        ObjectNode reply = JsonUtil.mapper().createObjectNode();
        reply.putObject("error").put("code", status).put("type", "Refused").put("message", message);
        return new Answer(status, reply.toString());
    }

    private static JsonNode json(String text) {
        return JsonUtil.parse(text, node -> node);
    }
}
