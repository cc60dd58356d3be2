package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Spark reads what Frazil writes, and Frazil goes on after Spark has rewritten it. */
@Tag("full")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class SparkTest {
    private static final String UPSERT = "type = 'upsert', primary_key = 'id'";
    private static final String EXPIRING = "snapshot_expiration_max_age_millis = 0";

    private Spark spark;
    private S3Proxy s3;
    private EmbeddedFrazil frazil;
    private Client client;

    /** By Spark's name for a catalog, the options with which a sink writes to it. */
    private final Map<String, String> catalogs = new LinkedHashMap<>();

    @BeforeAll
    void start(@TempDir Path home) throws Exception {
        spark = new Spark(home);
        s3 = new S3Proxy(home);
        frazil = new EmbeddedFrazil();
        client = new Client(frazil.connect());

        spark.addCatalog("served", Map.of("type", "rest", "uri", frazil.httpAddress()));
        catalogs.put("served", "");
        String listing = "jdbc:sqlite:" + home.resolve("lake.db");
        spark.addCatalog(
                "lake",
                Map.of(
                        "type", "jdbc",
                        "uri", listing,
                        "warehouse", "s3://lake/tables",
                        "io-impl", "org.apache.iceberg.aws.s3.S3FileIO",
                        "http-client.type", "urlconnection",
                        "client.region", "us-east-1",
                        "s3.endpoint", s3.endpoint(),
                        "s3.path-style-access", "true",
                        "s3.access-key-id", S3Proxy.ACCESS_KEY,
                        "s3.secret-access-key", S3Proxy.SECRET_KEY));
        catalogs.put(
                "lake",
                ", catalog.type = 'jdbc', catalog.name = 'lake', catalog.uri = '" + listing
                        + "', warehouse.path = 's3://lake/tables', " + s3.options());
        spark.addCatalog("paths", Map.of("type", "hadoop", "warehouse", home + "/paths"));
        catalogs.put("paths", ", warehouse.path = '" + home + "/paths'");
        Path warehouse = frazil.dataFolder().resolve("warehouse");
        spark.addCatalog(
                "frazil",
                Map.of("type", "jdbc", "uri", "jdbc:sqlite:" + warehouse + "/catalog.db", "warehouse", "" + warehouse));
    }

    @AfterAll
    void stop() throws Exception {
        try (Spark ending = spark;
                S3Proxy store = s3;
                EmbeddedFrazil server = frazil) {
            client.close();
        }
    }

    @Test
    void readsEveryKindOfTableAfterChangesAndUpkeep() throws Exception {
        client.run(
                "CREATE TABLE log (id bigint, note text, amount numeric(9, 2), day date) APPEND ONLY",
                "CREATE TABLE stock (id bigint PRIMARY KEY, note text, amount numeric(9, 2), day date)");
        List<String> sinks = new ArrayList<>();
        for (String catalog : List.of("served", "lake")) {
            sinks.add(createSink(catalog, "appended", "log", "partition_by = 'month(day)', " + EXPIRING));
            sinks.add(createSink(catalog, "positions", "stock", UPSERT + ", " + EXPIRING));
            sinks.add(createSink(catalog, "vectors", "stock", UPSERT + ", format_version = 3, " + EXPIRING));
        }
        sinks.add(createSink("paths", "copied", "stock", UPSERT + ", write_mode = 'copy-on-write'"));
        change(0, 2);
        compare(sinks, "id, note, amount, day");

        for (String table : List.of("log", "stock")) {
            client.run(
                    "ALTER TABLE " + table + " ADD COLUMN extra int",
                    "ALTER TABLE " + table + " RENAME COLUMN note TO remark",
                    "INSERT INTO " + table + " VALUES (-1, 'new', 0, '2026-01-01', 42)");
        }
        change(2, 10);
        for (String sink : sinks.subList(0, 6)) {
            // Ten commits are merged into fewer files.
            client.await("SELECT count(*) < 8 FROM \"" + nameOf(sink) + "$files\" WHERE content = 0");
        }
        client.run("UPDATE stock SET extra = 7 WHERE id % 10 = 3", "DELETE FROM stock WHERE id % 10 = 4", "FLUSH");
        for (String sink : sinks.subList(0, 6)) {
            Client.await("expiry in " + sink, () -> {
                // The snapshot that recovery would start from does not expire.
                client.run("CHECKPOINT");
                return client.rows("SELECT 1 FROM \"" + nameOf(sink) + "$snapshots\"")
                                .size()
                        < 8;
            });
        }
        compare(sinks, "id, remark, amount, day, extra");

        assertThat(spark.rows("SHOW TABLES IN served.public")).anyMatch(row -> row.contains("served_vectors"));
        assertThatThrownBy(() -> spark.rows("DROP TABLE served.public.served_vectors"))
                .hasMessageContaining("does not support endpoint");
    }

    @Test
    void aSinkGoesOnAfterSparkHasCompactedItsTable() throws Exception {
        client.run("CREATE TABLE levels (id bigint PRIMARY KEY, level int)");
        List<String> sinks = List.of(
                createSink("served", "levels2", "levels", UPSERT + ", enable_compaction = false"),
                createSink("served", "levels3", "levels", UPSERT + ", enable_compaction = false, format_version = 3"));
        client.run("INSERT INTO levels SELECT generate_series(1, 100), 0", "FLUSH");
        client.run("UPDATE levels SET level = 1 WHERE id % 3 = 0", "DELETE FROM levels WHERE id % 7 = 0", "FLUSH");
        for (String sink : sinks) {
            assertThat(spark.rows("CALL frazil.system.rewrite_data_files(table => 'public." + nameOf(sink)
                            + "', strategy => 'sort', sort_order => 'id DESC', options => map('rewrite-all', 'true'))"))
                    .singleElement()
                    .asString()
                    .startsWith("2 | 1 | ");
        }
        client.run("UPDATE levels SET level = 2 WHERE id % 2 = 0", "DELETE FROM levels WHERE id % 5 = 0", "FLUSH");
        compare(sinks, "id, level");
        assertThat(client.rows("SELECT * FROM served_levels3 ORDER BY id"))
                .isEqualTo(client.rows("SELECT * FROM levels ORDER BY id"));
    }

    @Test
    void anArchiveIsReadByOffsetEvenAfterSparkHasReorderedIt() throws Exception {
        client.run("CREATE TOPIC events WITH (archive = 'iceberg', retention_bytes = 0)");
        frazil.produce("events", 0, List.of("{\"id\": 0}", "{\"id\": 1}", "{\"id\": 2}"));
        client.await("SELECT local_start_offset = 3 FROM frazil_catalog.archives");
        assertThat(spark.rows("SELECT offset, string(value), size(headers) FROM served.topics.events ORDER BY 1"))
                .containsExactly("0 | {\"id\": 0} | 0", "1 | {\"id\": 1} | 0", "2 | {\"id\": 2} | 0");
        spark.rows("CALL frazil.system.rewrite_data_files(table => 'topics.events', strategy => 'sort',"
                + " sort_order => 'value DESC', options => map('rewrite-all', 'true'))");
        client.run(
                "CREATE SOURCE events (id int) INCLUDE offset AS at WITH (connector = 'kafka', topic = 'events')"
                        + " FORMAT PLAIN ENCODE JSON",
                "FLUSH");
        assertThat(client.rows("SELECT id, at FROM events ORDER BY at")).containsExactly("0 | 0", "1 | 1", "2 | 2");
    }

    @Test
    void aPathCatalogInS3CommitsByConditionalWrites() throws Exception {
        client.run(
                "CREATE TABLE blobs (id bigint, content text) APPEND ONLY",
                "CREATE SINK blobs_in_s3 FROM blobs WITH (connector = 'iceberg', warehouse.path = 's3://lake/paths', "
                        + s3.options() + ")",
                // More than one part of an upload.
                "INSERT INTO blobs SELECT i, md5(i::text) || md5((-i)::text) FROM generate_series(1, 150000) AS i",
                "FLUSH",
                "CREATE SOURCE blobs_again WITH (connector = 'iceberg', warehouse.path = 's3://lake/paths',"
                        + " database.name = 'public', table.name = 'blobs_in_s3', " + s3.options() + ")");
        assertThat(client.row("SELECT count(*), max(content) FROM blobs_again"))
                .isEqualTo(client.row("SELECT count(*), max(content) FROM blobs"));
    }

    /** Returns Spark's name for the table. */
    private String createSink(String catalog, String kind, String relation, String options) throws SQLException {
        String name = catalog + "_" + kind;
        client.run("CREATE SINK " + name + " AS SELECT * FROM " + relation + " WITH (connector = 'iceberg', " + options
                + catalogs.get(catalog) + ")");
        return catalog + ".public." + name;
    }

    private void change(int firstRound, int endRound) throws SQLException {
        for (int round = firstRound; round < endRound; round++) {
            String rows = " SELECT i, CASE WHEN i % 5 > 0 THEN 'n' || i END, i / 4.0, date '2026-01-01' + i % 28"
                    + " FROM generate_series(" + (20 * round + 1) + ", " + (20 * round + 20) + ") AS i";
            client.run(
                    "INSERT INTO log" + rows,
                    "INSERT INTO stock" + rows,
                    "UPDATE stock SET amount = amount + 1 WHERE id % 13 = " + round,
                    "DELETE FROM stock WHERE id % 17 = " + round,
                    "FLUSH");
        }
    }

    /** One query of Spark's reads all the tables, since each costs it a second. */
    private void compare(List<String> sinks, String columns) throws SQLException, IOException {
        List<String> expected = new ArrayList<>();
        for (String sink : sinks) {
            expected.addAll(client.rows("SELECT '" + sink + "', " + columns + " FROM " + nameOf(sink)));
        }
        String query = sinks.stream()
                .map(sink -> "SELECT '" + sink + "', " + columns + " FROM " + sink)
                .collect(Collectors.joining(" UNION ALL "));
        assertThat(spark.rows(query))
                .isNotEmpty()
                .map(row -> row.replace("null", "NULL"))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static String nameOf(String sink) {
        return sink.substring(sink.lastIndexOf('.') + 1);
    }
}
