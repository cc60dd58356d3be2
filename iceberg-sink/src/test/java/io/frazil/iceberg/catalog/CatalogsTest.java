package io.frazil.iceberg.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.frazil.core.error.SqlException;
import io.frazil.core.option.Options;
import io.frazil.core.option.Secret;
import io.frazil.core.option.Vault;
import io.frazil.iceberg.files.S3Files;
import io.frazil.iceberg.files.S3Settings;
import io.frazil.log.LocalDisk;
import io.frazil.log.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CatalogsTest {
    private static final Schema SCHEMA = new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));

    @TempDir
    Path folder;

    private final FakeS3 s3 = new FakeS3();
    private final FakeRestCatalog rest = new FakeRestCatalog("s3://lake/rest");

    @AfterEach
    void stop() {
        s3.close();
        rest.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"storage", "storage in s3", "jdbc", "jdbc in s3", "rest in s3"})
    void ofTwoCommitsOnOneBaseTheSecondFails(String kind) {
        TableCatalog catalog = open(options(kind));
        assertThat(catalog.find("shop.eu", "Orders", location -> {})).isEmpty();
        assertThat(folder).isEmptyDirectory();
        PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).bucket("id", 4).build();
        catalog.create("shop.eu", "Orders", SCHEMA, spec, Map.of("format-version", "3"));

        TableOperations slow = find(catalog);
        TableMetadata base = slow.current();
        append(find(catalog));
        assertThatThrownBy(() -> slow.commit(base, withProperty(base))).isInstanceOf(CommitFailedException.class);

        TableMetadata newer = slow.refresh();
        slow.commit(newer, withProperty(newer));
        TableOperations found = find(open(options(kind)));
        assertThat(found.current().properties()).containsEntry("seen", "yes");
        assertThat(found.current().formatVersion()).isEqualTo(3);
        assertThat(found.current().spec()).isEqualTo(spec);
        assertThat(found.current().currentSnapshot().allManifests(found.io())).isEmpty();
    }

    @Test
    void aWriterThatIsFarBehindCannotReuseTheNameOfADeletedVersion() {
        TableCatalog catalog = open(options("storage"));
        TableOperations stale = create(
                catalog,
                Map.of(
                        "write.metadata.delete-after-commit.enabled", "true",
                        "write.metadata.previous-versions-max", "1"));
        for (int i = 0; i < 4; i++) {
            append(find(catalog));
        }
        Path metadata = folder.resolve("lake/shop/eu/Orders/metadata");
        assertThat(metadata.resolve("v2.metadata.json")).doesNotExist();
        assertThat(metadata.resolve("version-hint.text")).hasContent("5");
        assertThatThrownBy(() -> stale.commit(stale.current(), withProperty(stale.current())))
                .isInstanceOf(CommitFailedException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../up", "a/b", "/root", "a\\b", "a#b", "a\nb"})
    void aNameCannotLeaveTheWarehouse(String name) {
        TableCatalog paths = open(options("storage"));
        assertThatThrownBy(() -> paths.create("db", name, SCHEMA, PartitionSpec.unpartitioned(), Map.of()))
                .hasMessageContaining("cannot be the name of a folder");
        assertThatThrownBy(() -> paths.find(name, "t", location -> {}))
                .hasMessageContaining("cannot be the name of a folder");
        assertThat(open(options("jdbc"))
                        .create(name, name, SCHEMA, PartitionSpec.unpartitioned(), Map.of())
                        .current()
                        .location())
                .matches("file://" + folder + "/lake/[\\w-]+/[\\w-]+");
    }

    @Test
    void aStoreThatIgnoresConditionsCannotHoldAPathCatalog() {
        s3.ignoresConditions = true;
        assertThatThrownBy(() -> create(open(options("storage in s3")), Map.of()))
                .hasMessageContaining("does not support conditional writes");
        assertThat(s3.objects).isEmpty();
    }

    @Test
    void aLostReplyIsNeverTakenForAConflict() {
        TableOperations inS3 = create(open(options("storage in s3")), Map.of());
        s3.repliesToLose.set(1);
        append(inS3);
        assertThat(inS3.refresh().snapshots()).hasSize(1);

        TableOperations remote = create(open(options("rest in s3")), Map.of());
        rest.repliesToLose.set(1);
        assertThatThrownBy(() -> append(remote)).isInstanceOf(CommitStateUnknownException.class);
        assertThat(remote.refresh().currentSnapshot().allManifests(remote.io())).isEmpty();
    }

    @Test
    void renewsTokensAndVendedKeys() {
        vendKeys();
        TableOperations table = create(open(rest.options()), Map.of());
        append(table);
        rest.token = "a-later-token";
        s3.accessKey = "a-later-key";
        vendKeys();
        append(table);
        assertThat(table.current().snapshots()).hasSize(2);
    }

    @Test
    void aTokenGoesWithTheSecretThatItWasGrantedFor() {
        Vault vault = new Vault();
        vault.put(1, FakeRestCatalog.CREDENTIAL);
        Options options = new Options(rest.options(), Map.of("catalog.credential", Secret.named(1, vault)));
        TableOperations table = create(newCatalogs().open(CatalogSettings.of(options)), Map.of());

        vault.put(1, "client:revoked");
        assertThatThrownBy(table::refresh).hasMessageContaining("status 401");
        vault.put(1, FakeRestCatalog.CREDENTIAL);
        assertThat(table.refresh().schema().columns()).isNotEmpty();
    }

    @Test
    @Timeout(60)
    void aCatalogIsKeptOnlyWhileItsSettingsAreHeld() {
        Catalogs catalogs = newCatalogs();
        CatalogSettings held = CatalogSettings.of(new Options(options("storage")));
        WeakReference<TableCatalog> kept = new WeakReference<>(catalogs.open(held));
        WeakReference<TableCatalog> dropped =
                new WeakReference<>(catalogs.open(CatalogSettings.of(new Options(rest.options()))));
        while (dropped.get() != null && !Thread.currentThread().isInterrupted()) {
            System.gc();
            assertThat(catalogs.open(held)).isSameAs(kept.get());
        }
    }

    @Test
    void takesNoKeysFromTheEnvironment() {
        rest.vended = Map.of("s3.endpoint", s3.address());
        TableOperations table = create(open(rest.options()), Map.of());
        assertThatThrownBy(() -> append(table)).hasMessageContaining("option \"s3.access.key\" is required");
    }

    @Test
    void errorsHoldNoSecrets() {
        for (String key : new String[] {"catalog.token", "catalog.credential"}) {
            Map<String, String> options =
                    Map.of("catalog.type", "rest", "catalog.uri", rest.address(), key, "hunter22");
            assertThatThrownBy(() -> find(open(options)))
                    .hasMessageContaining("status 401")
                    .hasMessageNotContaining("hunter22")
                    .hasNoCause();
        }
        Map<String, String> options = options("storage in s3");
        options.put("s3.access.key", "hunter22");
        assertThatThrownBy(() -> find(open(options)))
                .hasMessageEndingWith("status 403, InvalidAccessKeyId")
                .hasNoCause();
    }

    @Test
    void aProxysErrorDoesNotMeanThatTheTableIsGone() throws IOException {
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/v1/config", exchange -> {
            exchange.sendResponseHeaders(200, 2);
            exchange.getResponseBody().write(new byte[] {'{', '}'});
            exchange.close();
        });
        proxy.start();
        try {
            String address = "http://127.0.0.1:" + proxy.getAddress().getPort();
            assertThatThrownBy(() -> find(open(Map.of("catalog.type", "rest", "catalog.uri", address))))
                    .isInstanceOf(SqlException.class)
                    .hasMessageEndingWith("answered with status 404");
        } finally {
            proxy.stop(0);
        }
    }

    @Test
    void aLargeObjectIsWrittenInPartsAndReadByRange() throws IOException {
        byte[] content = new byte[(8 << 20) + 1000];
        new Random(1).nextBytes(content);
        S3Files files = new S3Files(S3Settings.of(new Options(s3.options())));
        try (OutputStream out = files.output("s3://lake/large")) {
            out.write(content);
        }
        assertThat(Arrays.equals(s3.objects.get("/lake/large"), content)).isTrue();
        try (SeekableInputStream in = files.input("s3://lake/large", -1).newStream()) {
            for (int[] range : new int[][] {{content.length - 8, 8}, {3, 2 << 20}, {500_000, 100_000}}) {
                in.seek(range[0]);
                byte[] read = new byte[range[1]];
                in.readNBytes(read, 0, read.length);
                assertThat(Arrays.equals(read, 0, range[1], content, range[0], range[0] + range[1]))
                        .isTrue();
            }
        }
        assertThat(files.input("s3://lake/missing", -1).exists()).isFalse();
    }

    private void vendKeys() {
        rest.vended = Map.of(
                "s3.endpoint", s3.address(),
                "s3.access-key-id", s3.accessKey,
                "s3.secret-access-key", FakeS3.SECRET_KEY);
    }

    private Map<String, String> options(String kind) {
        Map<String, String> options = new HashMap<>();
        options.put("warehouse.path", kind.endsWith("s3") ? "s3://lake/tables/" : folder + "/lake");
        if (kind.endsWith("s3")) {
            options.putAll(s3.options());
        }
        if (kind.startsWith("jdbc")) {
            options.putAll(Map.of("catalog.type", "jdbc", "catalog.uri", "jdbc:sqlite:" + folder + "/db/tables.db"));
        } else if (kind.startsWith("rest")) {
            options.putAll(rest.options());
        }
        return options;
    }

    private TableCatalog open(Map<String, String> options) {
        return newCatalogs().open(CatalogSettings.of(new Options(options)));
    }

    private Catalogs newCatalogs() {
        return new Catalogs(new Storage(new LocalDisk(), failure -> {}), folder.resolve("embedded"));
    }

    private static TableOperations create(TableCatalog catalog, Map<String, String> properties) {
        return catalog.create("shop.eu", "Orders", SCHEMA, PartitionSpec.unpartitioned(), properties);
    }

    private static TableOperations find(TableCatalog catalog) {
        return catalog.find("shop.eu", "Orders", location -> {}).orElseThrow();
    }

    private static void append(TableOperations table) {
        new BaseTable(table, "orders", report -> {}).newFastAppend().commit();
    }

    private static TableMetadata withProperty(TableMetadata base) {
        return TableMetadata.buildFrom(base)
                .setProperties(Map.of("seen", "yes"))
                .build();
    }
}
