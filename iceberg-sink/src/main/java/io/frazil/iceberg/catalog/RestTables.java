package io.frazil.iceberg.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.frazil.core.error.SqlException;
import io.frazil.core.error.SqlState;
import io.frazil.core.option.Options;
import io.frazil.iceberg.catalog.RestClient.Reply;
import io.frazil.iceberg.files.FileStore;
import io.frazil.iceberg.files.TableFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.util.JsonUtil;

/** A catalog that speaks Iceberg's REST protocol. It chooses where new tables go. */
final class RestTables implements TableCatalog {
    private final RestClient client;
    private final FileStore local;
    private final Options options;
    private final Map<String, TableStorage> storageByPath = new ConcurrentHashMap<>();

    RestTables(RestClient client, FileStore local, Options options) {
        this.client = client;
        this.local = local;
        this.options = options;
    }

    @Override
    public Optional<TableOperations> find(String database, String table, Consumer<String> beforeCreating) {
        Reply reply = client.send(tablePath(database, table), null);
        return reply.isError(404)
                ? Optional.empty()
                : Optional.of(handle(database, table, client.expect(reply), beforeCreating));
    }

    @Override
    public TableOperations create(
            String database, String table, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        createNamespace(levels(database));
        ObjectNode request = JsonUtil.mapper().createObjectNode().put("name", table);
        request.set("schema", JsonUtil.parse(SchemaParser.toJson(schema), json -> json));
        request.set("partition-spec", JsonUtil.parse(PartitionSpecParser.toJson(spec), json -> json));
        request.set("properties", JsonUtil.mapper().valueToTree(properties));
        Reply reply = client.send(namespacePath(levels(database)) + "/tables", request.toString());
        return handle(database, table, client.expect(reply), location -> {});
    }

    @Override
    public boolean comparesOnlySnapshots() {
        return true;
    }

    private TableOperations handle(String database, String table, JsonNode loaded, Consumer<String> beforeCreating) {
        String path = tablePath(database, table);
        TableStorage storage = storageByPath.computeIfAbsent(path, unused -> new TableStorage(options));
        return new RestTable(
                client, path, storage, new TableFiles(local, storage).announcingTo(beforeCreating), loaded);
    }

    /** Asks first, since a user who may create tables need not be allowed to create namespaces. */
    private void createNamespace(List<String> levels) {
        if (levels.isEmpty() || client.send(namespacePath(levels), null).status() != 404) {
            return;
        }
        createNamespace(levels.subList(0, levels.size() - 1));
        ObjectNode request = JsonUtil.mapper().createObjectNode();
        request.set("namespace", JsonUtil.mapper().valueToTree(levels));
        request.putObject("properties");
        Reply reply = client.send(namespacesPath(), request.toString());
        if (!reply.isError(409)) {
            client.expect(reply);
        }
    }

    private String tablePath(String database, String table) {
        return namespacePath(levels(database)) + "/tables/" + segment(table);
    }

    private String namespacePath(List<String> levels) {
        String separator = client.configuration().getOrDefault("namespace-separator", "%1F");
        return namespacesPath() + "/" + levels.stream().map(RestTables::segment).collect(Collectors.joining(separator));
    }

    private String namespacesPath() {
        String prefix = client.configuration().getOrDefault("prefix", "");
        return "v1/" + (prefix.isEmpty() ? "" : prefix + "/") + "namespaces";
    }

    private static List<String> levels(String database) {
        return List.of(database.split("\\.", -1));
    }

    private static String segment(String name) {
        if (name.matches("\\.{0,2}") || name.chars().anyMatch(Character::isISOControl)) {
            throw new SqlException(SqlState.INVALID_NAME, "\"" + name + "\" cannot be a name in a REST catalog");
        }
        return RESTUtil.encodePathSegment(name);
    }
}
