package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog.SessionContext;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The HTTP port as Iceberg's own REST client sees it. */
final class RestCatalogTest {
    private static final SessionContext SESSION = SessionContext.createEmpty();
    private static final Namespace PUBLIC = Namespace.of("public");

    @Test
    void listsAndLoadsTablesAndRefusesWrites() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client client = new Client(frazil.connect());
                RESTSessionCatalog catalog = connect(frazil.httpAddress(), Map.of())) {
            assertThat(catalog.listNamespaces(SESSION)).containsExactly(PUBLIC);
            assertThat(catalog.listTables(SESSION, PUBLIC)).isEmpty();
            client.run(
                    "CREATE TABLE t (id bigint) APPEND ONLY",
                    "CREATE SINK plain FROM t WITH (connector = 'iceberg')",
                    "CREATE SINK odd FROM t WITH (connector = 'iceberg', database.name = 'shop.e u', table.name = 'a+b/ü %')",
                    "INSERT INTO t VALUES (1), (2)",
                    "FLUSH");

            Namespace nested = Namespace.of("shop", "e u");
            TableIdentifier odd = TableIdentifier.of(nested, "a+b/ü %");
            assertThat(catalog.listNamespaces(SESSION)).containsExactly(PUBLIC, Namespace.of("shop"));
            assertThat(catalog.listNamespaces(SESSION, Namespace.of("shop"))).containsExactly(nested);
            assertThat(catalog.listTables(SESSION, nested)).containsExactly(odd);
            assertThat(catalog.namespaceExists(SESSION, nested)).isTrue();
            assertThat(catalog.tableExists(SESSION, odd)).isTrue();
            assertThat(catalog.tableExists(SESSION, TableIdentifier.of(PUBLIC, "odd")))
                    .isFalse();
            assertThatThrownBy(() -> catalog.listTables(SESSION, Namespace.of("missing")))
                    .isInstanceOf(NoSuchNamespaceException.class);
            assertThatThrownBy(() -> catalog.loadTable(SESSION, TableIdentifier.of(PUBLIC, "missing")))
                    .isInstanceOf(NoSuchTableException.class);

            Table table = catalog.loadTable(SESSION, odd);
            client.run("INSERT INTO t VALUES (3)", "FLUSH");
            assertThat(Lake.ids(table, table.currentSnapshot())).containsExactly(1L, 2L);
            table.refresh();
            assertThat(Lake.ids(table, table.currentSnapshot())).containsExactly(1L, 2L, 3L);

            assertThatThrownBy(() -> table.updateProperties().set("a", "b").commit())
                    .hasMessageContaining("does not support endpoint");
            HttpResponse<String> deletion = HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(
                                            URI.create(frazil.httpAddress() + "/v1/namespaces/public/tables/plain"))
                                    .DELETE()
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());
            assertThat(deletion.statusCode()).isEqualTo(403);
            assertThat(deletion.body()).contains("ForbiddenException", "read-only");
            assertThat(catalog.listTables(SESSION, PUBLIC)).hasSize(1);
        }
    }

    @Test
    void obeysLoginsAndGrants(@TempDir Path folder) throws Exception {
        try (GuardedServer server = GuardedServer.withPassword(folder)) {
            String address = "http://127.0.0.1:" + server.server().httpPort();
            assertThatThrownBy(() -> connect(address, Map.of())).isInstanceOf(NotAuthorizedException.class);
            assertThatThrownBy(() -> connect(address, Map.of("credential", "frazil:wrong")))
                    .isInstanceOf(NotAuthorizedException.class);
            try (Client administrator = server.administrator()) {
                administrator.run(
                        "CREATE USER reader PASSWORD 'let me in'",
                        "CREATE TABLE t (id bigint) APPEND ONLY",
                        "CREATE SINK s FROM t WITH (connector = 'iceberg', database.name = 'private')");
                TableIdentifier table = TableIdentifier.of("private", "s");
                try (RESTSessionCatalog all =
                                connect(address, Map.of("credential", "frazil:" + GuardedServer.PASSWORD));
                        RESTSessionCatalog some = connect(address, Map.of("credential", "reader:let me in"))) {
                    assertThat(some.listNamespaces(SESSION)).containsExactly(PUBLIC);
                    assertThatThrownBy(() -> some.loadTable(SESSION, table)).isInstanceOf(NoSuchTableException.class);
                    administrator.run("GRANT SELECT ON s TO reader");
                    assertThat(some.tableExists(SESSION, table)).isTrue();
                    administrator.run("DROP SINK s");
                    assertThat(some.tableExists(SESSION, table)).isFalse();
                    assertThat(all.tableExists(SESSION, table)).isTrue();
                }
            }
        }
    }

    private static RESTSessionCatalog connect(String address, Map<String, String> login) {
        RESTSessionCatalog catalog = new RESTSessionCatalog(
                properties -> HTTPClient.builder(properties).uri(address).build(),
                (session, properties) -> new Lake.LocalReads());
        Map<String, String> properties = new HashMap<>(login);
        properties.put("uri", address);
        properties.put("oauth2-server-uri", address + "/v1/oauth/tokens");
        catalog.initialize("frazil", properties);
        return catalog;
    }
}
