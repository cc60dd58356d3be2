package io.frazil.iceberg.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.frazil.iceberg.catalog.EmbeddedCatalog;
import io.frazil.iceberg.catalog.EmbeddedCatalog.Listed;
import io.frazil.iceberg.catalog.TableNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.rest.Endpoint;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.rest.responses.LoadTableResponseParser;
import org.jspecify.annotations.Nullable;

/** Answers one caller's requests. It may wait for the disk. */
public final class CatalogService {
    /** Where sinks put their tables unless told otherwise. It exists before the first of them. */
    private static final List<String> DEFAULT_NAMESPACE = List.of(TableNames.DEFAULT_DATABASE);

    private static final String LEVEL_SEPARATOR = "\u001f";
    private static final List<Endpoint> ENDPOINTS = List.of(
            Endpoint.V1_LIST_NAMESPACES,
            Endpoint.V1_LOAD_NAMESPACE,
            Endpoint.V1_NAMESPACE_EXISTS,
            Endpoint.V1_LIST_TABLES,
            Endpoint.V1_LOAD_TABLE,
            Endpoint.V1_TABLE_EXISTS);

    private final EmbeddedCatalog catalog;
    private final Predicate<Listed> readable;

    public CatalogService(EmbeddedCatalog catalog, Predicate<Listed> readable) {
        this.catalog = catalog;
        this.readable = readable;
    }

    /**
     * Answers a request.
     *
     * @param path what follows {@code /v1/}, still escaped
     * @param parent the query's parameter of that name
     */
    public CatalogReply answer(String method, String path, @Nullable String parent) {
        List<String> segments = List.of(path.split("/", -1));
        if (method.equals("POST") && segments.size() == 5 && path.endsWith("/metrics")) {
            // Older clients report every scan, whatever the configuration lists.
            return CatalogReply.NO_CONTENT;
        }
        if (!method.equals("GET") && !method.equals("HEAD")) {
            return CatalogReply.refusal(403, "Frazil's catalog is read-only: its tables are written by its sinks");
        }
        CatalogReply reply = get(segments, parent);
        return method.equals("HEAD") && reply.status() == 200 ? CatalogReply.NO_CONTENT : reply;
    }

    private CatalogReply get(List<String> path, @Nullable String parent) {
        if (path.equals(List.of("config"))) {
            return configuration();
        }
        List<Listed> tables = catalog.list().stream().filter(readable).toList();
        if (path.equals(List.of("namespaces"))) {
            return namespaces(parent == null || parent.isEmpty() ? List.of() : levels(parent), tables);
        }
        boolean isTables = path.size() > 2 && path.get(2).equals("tables");
        boolean isViews = path.size() > 2 && path.get(2).equals("views");
        if (!path.get(0).equals("namespaces") || path.size() > 4 || (path.size() > 2 && !isTables && !isViews)) {
            return CatalogReply.error(404, "NotFoundException", "Frazil's catalog has no such endpoint");
        }
        if (path.size() == 4) {
            return isTables
                    ? table(path.get(1), path.get(3), tables)
                    : CatalogReply.error(404, "NoSuchViewException", "Frazil's catalog has no views");
        }
        Optional<List<String>> found = spellings(path.get(1))
                .map(CatalogService::levels)
                .filter(namespace -> exists(namespace, tables))
                .findFirst();
        if (found.isEmpty()) {
            return noSuchNamespace(levels(spellings(path.get(1)).findFirst().orElse("")));
        }
        return path.size() == 2 ? namespace(found.get()) : identifiers(found.get(), isTables ? tables : List.of());
    }

    private static CatalogReply configuration() {
        ObjectNode reply = object();
        reply.putObject("defaults");
        reply.putObject("overrides");
        ArrayNode endpoints = reply.putArray("endpoints");
        ENDPOINTS.forEach(endpoint -> endpoints.add(endpoint.toString()));
        return CatalogReply.of(reply);
    }

    private static CatalogReply namespaces(List<String> parent, List<Listed> tables) {
        if (!exists(parent, tables)) {
            return noSuchNamespace(parent);
        }
        ObjectNode reply = object();
        ArrayNode children = reply.putArray("namespaces");
        within(parent, tables)
                .filter(namespace -> namespace.size() > parent.size())
                .map(namespace -> namespace.subList(0, parent.size() + 1))
                .distinct()
                .forEach(child -> child.forEach(children.addArray()::add));
        return CatalogReply.of(reply);
    }

    private static CatalogReply namespace(List<String> namespace) {
        ObjectNode reply = object();
        namespace.forEach(reply.putArray("namespace")::add);
        reply.putObject("properties");
        return CatalogReply.of(reply);
    }

    private static CatalogReply identifiers(List<String> namespace, List<Listed> tables) {
        ObjectNode reply = object();
        ArrayNode identifiers = reply.putArray("identifiers");
        for (Listed table : tables) {
            if (levels(table.database()).equals(namespace)) {
                ObjectNode identifier = identifiers.addObject().put("name", table.table());
                namespace.forEach(identifier.putArray("namespace")::add);
            }
        }
        return CatalogReply.of(reply);
    }

    private CatalogReply table(String namespace, String name, List<Listed> tables) {
        return spellings(name)
                .flatMap(spelling ->
                        tables.stream().filter(table -> table.table().equals(spelling)))
                .filter(table ->
                        spellings(namespace).map(CatalogService::levels).anyMatch(levels(table.database())::equals))
                .findFirst()
                .flatMap(table -> catalog.find(table.database(), table.table(), location -> {}))
                .map(table -> new CatalogReply(
                        200,
                        LoadTableResponseParser.toJson(LoadTableResponse.builder()
                                .withTableMetadata(table.current())
                                .build())))
                .orElseGet(() -> CatalogReply.error(
                        404, "NoSuchTableException", "Table does not exist: " + namespace + "." + name));
    }

    private static boolean exists(List<String> namespace, List<Listed> tables) {
        return within(namespace, tables).findAny().isPresent();
    }

    private static Stream<List<String>> within(List<String> parent, List<Listed> tables) {
        return Stream.concat(Stream.of(DEFAULT_NAMESPACE), tables.stream().map(table -> levels(table.database())))
                .filter(namespace -> namespace.size() >= parent.size()
                        && namespace.subList(0, parent.size()).equals(parent));
    }

    private static List<String> levels(String namespace) {
        return List.of(namespace.replace(LEVEL_SEPARATOR, ".").split("\\.", -1));
    }

    /** What a segment of a path may mean. Older clients of Iceberg's write a space as a plus sign. */
    private static Stream<String> spellings(String segment) {
        try {
            return Stream.of(RESTUtil.decodePathSegment(segment), RESTUtil.decodeString(segment));
        } catch (IllegalArgumentException badlyEscaped) {
            return Stream.empty();
        }
    }

    private static CatalogReply noSuchNamespace(List<String> namespace) {
        return CatalogReply.error(
                404, "NoSuchNamespaceException", "Namespace does not exist: " + String.join(".", namespace));
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
