package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The {@code postgres-cdc} connector against a real PostgreSQL. */
@Tag("full")
@Timeout(180)
final class PostgresCaptureTest {
    private static final String LARGE = "(SELECT string_agg(md5(n::text), '') FROM generate_series(1, 1000) n)";
    private static final String SLOTS =
            "SELECT slot_name FROM pg_replication_slots WHERE database = current_database()";

    private static Postgres postgres;
    private static int databases;

    private String database;
    private Client origin;
    private EmbeddedFrazil frazil;
    private Client sql;

    @BeforeAll
    static void startOrigin() throws Exception {
        postgres = new Postgres("-c fsync=off -c wal_level=logical -c max_replication_slots=20");
    }

    @AfterAll
    static void stopOrigin() throws Exception {
        postgres.close();
    }

    @BeforeEach
    void start() throws Exception {
        database = "shop" + ++databases;
        try (Client admin = new Client(postgres.connect("postgres"))) {
            admin.run("CREATE DATABASE " + database);
        }
        origin = new Client(postgres.connect(database));
        frazil = new EmbeddedFrazil();
        sql = new Client(frazil.connect());
        sql.run("CREATE SECRET password WITH (backend = 'meta') AS 'hunter2'");
    }

    @AfterEach
    void stop() throws Exception {
        sql.close();
        frazil.close();
        origin.close();
    }

    private String source(String name, String more) {
        return "CREATE SOURCE " + name + " WITH (connector = 'postgres-cdc', hostname = '127.0.0.1', port = "
                + postgres.port() + ", username = 'frazil', password = SECRET password, database.name = '" + database
                + "'" + more + ")";
    }

    private void capture(String... tables) throws SQLException {
        sql.run(source("shop", ""));
        for (String table : tables) {
            sql.run("CREATE TABLE " + table + " (*) FROM shop TABLE 'public." + table + "'");
        }
    }

    private void assertSame(String... queries) throws SQLException {
        sql.run("FLUSH");
        assertThat(sql.rows("SELECT * FROM frazil_catalog.dead_letters")).isEmpty();
        for (String query : queries) {
            assertThat(sql.rows(query)).isEqualTo(origin.rows(query));
        }
    }

    private void restart() throws Exception {
        sql.close();
        frazil.restart(true);
        sql = new Client(frazil.connect());
    }

    private void awaitError(String part) throws Exception {
        sql.await("SELECT state = 'error' AND last_error LIKE '%" + part + "%' FROM frazil_catalog.sources");
    }

    @Test
    void copiedAndStreamedValuesAreExact() throws Exception {
        origin.run("""
                CREATE TYPE mood AS ENUM ('sad', 'so so');
                CREATE DOMAIN price AS numeric(8,2);
                CREATE TABLE kinds (id int PRIMARY KEY, b bool, s smallint, l bigint, r real, d float8, n numeric,
                    p price, t text DEFAULT 'none', v varchar(5), c char(4), y bytea, u uuid, day date, tm time,
                    ts timestamp, tz timestamptz, i interval, j json, jb jsonb, ia int[], ta text[], m mood, ma mood[],
                    net inet, pt point, "Odd name" int NOT NULL DEFAULT 7, twice int GENERATED ALWAYS AS (2 * id) STORED);
                INSERT INTO kinds VALUES
                (1, true, -32768, 9223372036854775807, 1.1, 0.1::float8 + 0.2, 1.500, 12.3, E'a\\tb\\n\\\\N é😀', 'v', 'c',
                 '\\x00ff', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '0044-03-15 BC', '24:00', '1500-01-01 1:02:03.000004',
                 '2024-03-10 02:30+05:45', '1 year 2 mons -3 days 04:05:06.000007', '{"b": 1,  "a": 2}', '{"a": [1.50]}',
                 '{1,NULL}', '{"a,b","",NULL}', 'so so', '{sad,"so so"}', '10.0.0.0/8', '(1,2)'),
                (2, false, 0, 0, 'NaN', '-Infinity', 'NaN', 0, '', '', '', '', NULL, 'infinity', '00:00', '-infinity',
                 'infinity', '-178000000 years', 'null', '"x"', '{}', '{}', NULL, NULL, NULL, NULL);
                INSERT INTO kinds (id, t, n) VALUES (3, NULL, 'Infinity'), (4, '__debezium_unavailable_value', 1e-40)""");
        capture("kinds");
        String columns = "b, s, l, r, d, n, p, t, v, c, y, u, day, tm, ts, tz, i, j, jb, ia, ta, m, ma, net, pt";
        origin.run(
                "INSERT INTO kinds (id, " + columns + ") SELECT id + 10, " + columns + " FROM kinds",
                "ALTER TYPE mood ADD VALUE 'glad'",
                "UPDATE kinds SET m = 'glad' WHERE id = 13");
        assertSame("SELECT id, \"Odd name\", " + columns + " FROM kinds ORDER BY id");
        assertThat(sql.row("SELECT pg_typeof(p), pg_typeof(i), pg_typeof(m), pg_typeof(ma) FROM kinds WHERE id = 1"))
                .isEqualTo("numeric | interval | text | text[]");
    }

    @Test
    void followsEveryKindOfChange() throws Exception {
        origin.run(
                "CREATE TABLE docs (id int PRIMARY KEY, n int, body text)",
                "CREATE TABLE whole (id int PRIMARY KEY, n int, body text)",
                "ALTER TABLE whole REPLICA IDENTITY FULL",
                "CREATE TABLE coded (id int PRIMARY KEY, n int NOT NULL UNIQUE, body text)",
                "ALTER TABLE coded REPLICA IDENTITY USING INDEX coded_n_key",
                "CREATE TABLE parts (id int PRIMARY KEY, n int, body text) PARTITION BY RANGE (id)",
                "CREATE TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (10)",
                "CREATE TABLE high PARTITION OF parts DEFAULT");
        List<String> tables = List.of("docs", "whole", "coded", "parts");
        for (String table : tables) {
            origin.run("INSERT INTO " + table + " SELECT i, i, " + LARGE + " FROM generate_series(1, 4) i");
        }
        capture(tables.toArray(String[]::new));
        sql.run("CREATE MATERIALIZED VIEW total AS SELECT count(*), sum(n) FROM docs");
        for (String table : tables) {
            String query = "SELECT id, n, md5(body) FROM " + table + " ORDER BY id";
            origin.run(
                    "UPDATE " + table + " SET n = 50 WHERE id = 1",
                    "UPDATE " + table + " SET id = 7 WHERE id = 2",
                    "UPDATE " + table + " SET id = 20 WHERE id = 3",
                    "DELETE FROM " + table + " WHERE id = 4");
            assertSame(query);
            origin.run("INSERT INTO " + table + " VALUES (8, 8); TRUNCATE " + table + "; INSERT INTO " + table
                    + " VALUES (9, 9)");
            assertSame(query);
        }

        origin.run("INSERT INTO docs SELECT i, 1, repeat('x', 50) FROM generate_series(10, 20009) i");
        Client.await("the large transaction", () -> {
            String total = sql.row("SELECT * FROM total");
            assertThat(total).isIn("1 | 9", "20001 | 20009");
            return !total.equals("1 | 9");
        });

        origin.run("ALTER TABLE whole ADD COLUMN more int", "INSERT INTO whole VALUES (1, 1, 'a', 1)");
        origin.run("ALTER TABLE whole DROP COLUMN n", "INSERT INTO whole VALUES (2, 'b', 2)");
        sql.run("FLUSH");
        assertThat(sql.rows("SELECT id, n IS NULL, body FROM whole WHERE id < 3 ORDER BY id"))
                .containsExactly("1 | f | a", "2 | t | b");
        awaitError("column \"n\" of the origin''s table public.whole no longer exists");

        sql.run("DROP TABLE whole");
        origin.await("SELECT count(*) = 3 FROM pg_publication_tables");
        sql.run("DROP SOURCE shop CASCADE");
        assertThat(origin.rows(SLOTS + " UNION ALL SELECT pubname FROM pg_publication"))
                .isEmpty();
    }

    @Test
    void goesOnAfterPausesAndRestartsOfEitherSide() throws Exception {
        origin.run("CREATE TABLE t (id int PRIMARY KEY, n int)", "CREATE TABLE other (n int)");
        capture("t");
        origin.run("INSERT INTO other SELECT generate_series(1, 1000)");
        origin.await("SELECT confirmed_flush_lsn >= '" + origin.row("SELECT pg_current_wal_lsn()")
                + "' FROM pg_replication_slots WHERE database = current_database()");

        sql.run("ALTER SOURCE shop PAUSE");
        origin.run("INSERT INTO t VALUES (1, 1)");
        assertThat(warningOf("FLUSH")).contains("source shop is paused");
        assertThat(sql.rows("TABLE t")).isEmpty();
        sql.run("ALTER SOURCE shop RESUME");
        assertSame("TABLE t");

        // A crash makes the origin forget how far its slot was, so that it sends the insert again.
        for (String mode : List.of("immediate", "fast")) {
            postgres.stop(mode);
            try {
                restart();
                assertThat(sql.rows("TABLE t")).hasSize(1);
                awaitError("could not connect");
                sql.assertFails("FLUSH", "08001", "could not connect to PostgreSQL at 127.0.0.1");
            } finally {
                postgres.start();
            }
            origin.close();
            origin = new Client(postgres.connect(database));
            origin.run("UPDATE t SET n = n + 1");
            assertSame("TABLE t");
        }
        sql.await("SELECT state = 'running' AND rows = 3 AND lag = 0 FROM frazil_catalog.sources");

        postgres.stop("fast");
        try {
            assertThat(warningOf("DROP SOURCE shop CASCADE")).contains("pg_drop_replication_slot");
        } finally {
            postgres.start();
        }
    }

    private String warningOf(String command) throws SQLException {
        try (Statement statement = sql.connection().createStatement()) {
            statement.execute(command);
            StringBuilder all = new StringBuilder();
            statement.getWarnings().forEach(all::append);
            return all.toString();
        }
    }

    @Test
    void stopsRatherThanMissChanges() throws Exception {
        origin.run("CREATE TABLE a (id int PRIMARY KEY)", "CREATE TABLE b (id int PRIMARY KEY)");
        capture("a", "b");
        origin.run("ALTER TABLE b RENAME TO c", "INSERT INTO c VALUES (1); INSERT INTO a VALUES (1)");
        sql.assertFails("FLUSH", "55000", "public.b has been renamed to public.c");
        assertThat(sql.rows("TABLE a")).isEmpty();
        origin.run("ALTER TABLE c RENAME TO b");
        sql.assertFails("FLUSH", "55000", "has been renamed");
        sql.run("DROP TABLE b");
        assertSame("TABLE a");

        String slot = origin.row(SLOTS);
        sql.run("ALTER SOURCE shop PAUSE");
        origin.await("SELECT NOT active FROM pg_replication_slots WHERE slot_name = '" + slot + "'");
        origin.run("SELECT pg_drop_replication_slot('" + slot + "')", "INSERT INTO a VALUES (2)");
        sql.run("ALTER SOURCE shop RESUME");
        awaitError("has been dropped, so changes would be missed");
        origin.run("SELECT pg_create_logical_replication_slot('" + slot + "', 'pgoutput')", "INSERT INTO a VALUES (3)");
        sql.assertFails("FLUSH", "55000", "has been made anew");
        assertThat(sql.rows("TABLE a")).containsExactly("1");
    }

    @Test
    void aCopyWaitsForOpenTransactionsAndCanBeCancelled() throws Exception {
        String table = "\"V1.0 [new]\"";
        origin.run("CREATE TABLE " + table + " (id int PRIMARY KEY)");
        capture();
        String create = "CREATE TABLE t (*) FROM shop TABLE 'public." + table + "'";
        String copies = "SELECT count(*) FROM pg_replication_slots WHERE temporary";
        try (Client writer = new Client(postgres.connect(database))) {
            writer.run("BEGIN", "INSERT INTO " + table + " VALUES (1)");
            FutureTask<Void> cancelled = inBackground(() -> {
                sql.assertFails(create, "57014", "cancel");
                return null;
            });
            origin.await("SELECT (" + copies + ") = 1");
            sql.cancel();
            cancelled.get();
            origin.await("SELECT (" + copies + ") = 0");

            FutureTask<Void> created = inBackground(() -> {
                sql.run(create);
                return null;
            });
            origin.await("SELECT (" + copies + ") = 1");
            writer.run("INSERT INTO " + table + " VALUES (2)", "COMMIT");
            created.get();
        }
        origin.run("INSERT INTO " + table + " VALUES (3)");
        sql.run("FLUSH");
        assertThat(sql.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "3");
    }

    @Test
    void aCreationThatLosesItsConnectionCleansUpOrSaysHowTo() throws Exception {
        String creator = " FROM pg_stat_activity WHERE query LIKE '%pg_create_logical%' AND pid <> pg_backend_pid()";
        String made = SLOTS + " UNION ALL SELECT pubname FROM pg_publication";
        try (Client writer = new Client(postgres.connect(database));
                Client admin = new Client(postgres.connect("postgres"))) {
            writer.run("BEGIN", "SELECT pg_current_xact_id()");
            for (boolean reachable : List.of(true, false)) {
                FutureTask<Void> failed = inBackground(() -> {
                    sql.run(source("shop", ""));
                    return null;
                });
                origin.await("SELECT count(*) = 1 FROM (" + SLOTS + ") s");
                admin.run("ALTER DATABASE " + database + " ALLOW_CONNECTIONS " + reachable);
                origin.rows("SELECT pg_terminate_backend(pid)" + creator);

                String message = catchThrowable(failed::get).getMessage();
                assertThat(message).contains("terminating connection");
                assertThat(message.contains("pg_drop_replication_slot")).isEqualTo(!reachable);
                assertThat(origin.rows(made).isEmpty()).isEqualTo(reachable);
            }
        }
    }

    @Test
    void aDroppedTableLeavesThePublicationDespiteALockACrashAndANewName() throws Exception {
        origin.run("CREATE TABLE t (id int PRIMARY KEY)", "CREATE TABLE kept (id int PRIMARY KEY)");
        capture("t", "kept");
        String waiting = " FROM pg_locks WHERE relation = 't'::regclass AND NOT granted";
        try (Client holder = new Client(postgres.connect(database))) {
            holder.run("BEGIN", "LOCK t IN SHARE MODE");
            sql.run("DROP TABLE t", "CHECKPOINT");
            origin.await("SELECT count(*) = 1" + waiting);
            origin.await("SELECT count(*) = 0" + waiting);
            restart();
            holder.run("ALTER TABLE t RENAME TO \"T 2\"", "COMMIT");
        }
        origin.await("SELECT string_agg(tablename, ',') = 'kept' FROM pg_publication_tables");
    }

    private static FutureTask<Void> inBackground(Callable<Void> work) {
        FutureTask<Void> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    @Test
    void usesASlotAndAPublicationThatExistAndLeavesThem() throws Exception {
        origin.run(
                "CREATE SCHEMA \"Sales\"",
                "CREATE TABLE \"Sales\".\"Big Orders\" (id int PRIMARY KEY, n int, note text)",
                "CREATE TABLE unlisted (id int PRIMARY KEY)",
                "SELECT pg_create_logical_replication_slot('given', 'pgoutput')",
                "INSERT INTO \"Sales\".\"Big Orders\" VALUES (1, 1), (2, -1)",
                "CREATE PUBLICATION given FOR TABLE \"Sales\".\"Big Orders\"");
        String options = ", slot.name = 'given', publication.name = 'given', publication.create.enable = 'false',"
                + " schema.name = 'Sales', ssl.mode = 'disabled'";
        sql.run(
                source("shop", options),
                "CREATE TABLE t (n bigint CHECK (n > 0), id int PRIMARY KEY, twice bigint AS 2 * n) FROM shop TABLE 'Big Orders'");
        sql.assertFails(source("second", options), "55006", "is in use");
        sql.assertFails("CREATE TABLE u (*) FROM shop TABLE 'public.unlisted'", "55000", "is not in publication");
        origin.run("INSERT INTO \"Sales\".\"Big Orders\" VALUES (3, 3)");
        sql.run("FLUSH");
        assertThat(sql.rows("SELECT * FROM t ORDER BY id")).containsExactly("1 | 1 | 2", "3 | 3 | 6");
        assertThat(sql.row("SELECT topic FROM frazil_catalog.dead_letters")).isEqualTo("Sales.Big Orders");
        sql.run("ALTER SOURCE shop RENAME TO store");
        assertThat(sql.row("SHOW CREATE TABLE t")).endsWith("FROM store TABLE 'Sales.Big Orders'");
        sql.run("DROP SOURCE store CASCADE");
        assertThat(origin.rows(SLOTS + " UNION ALL SELECT pubname FROM pg_publication"))
                .containsExactly("given", "given");
    }

    @Test
    void refusesWhatItCannotFollow() throws Exception {
        origin.run(
                "CREATE TABLE t (id int PRIMARY KEY, n bigint)",
                "CREATE TABLE keyless (n int)",
                "CREATE VIEW v AS TABLE t",
                "CREATE TABLE \"a\"\"b\" (id int PRIMARY KEY)");
        sql.run("BEGIN", source("undone", ""), "ROLLBACK");
        assertThat(origin.rows(SLOTS)).isEmpty();
        sql.assertFails(source("s", ", slot.nmae = 'x'"), "22023", "unknown option");
        sql.assertFails(source("s", "").replace(database, "absent"), "08001", "\"absent\" does not exist");
        capture("t");
        String from = " FROM shop TABLE 'public.t'";
        sql.assertFails("CREATE TABLE u (*) FROM shop TABLE 'absent'", "42P01", "does not exist at the origin");
        sql.assertFails("CREATE TABLE u (*) FROM shop TABLE 'v'", "42809", "not a logged table");
        sql.assertFails("CREATE TABLE u (*) FROM shop TABLE 'keyless'", "0A000", "no key");
        sql.assertFails("CREATE TABLE u (*) FROM shop TABLE 'public.a\"b'", "0A000", "double quote");
        sql.assertFails("CREATE TABLE u (*) FROM t TABLE 't'", "42809", "not a postgres-cdc source");
        sql.assertFails("CREATE TABLE u (id int, m int)" + from, "42703", "does not exist in the origin's table");
        sql.assertFails("CREATE TABLE u (id int, n int)" + from, "42804", "bigint at the origin");
        sql.assertFails("CREATE TABLE u (id int, n bigint PRIMARY KEY)" + from, "42P16", "(id)");
        sql.assertFails("INSERT INTO t VALUES (1, 1)", "42809", "captured from another database");
        sql.assertFails("TRUNCATE t", "42809", "captured from another database");
        sql.assertFails("ALTER TABLE t ADD COLUMN m int", "0A000", "changing the columns");
        sql.assertFails("CREATE UNIQUE INDEX ON t (n)", "0A000", "unique index");
        sql.assertFails("SELECT count(*) FROM shop", "42809", "no rows of its own");
        sql.assertFails("SELECT * FROM shop", "42809", "no rows of its own");
        sql.assertFails("DROP SOURCE shop", "2BP01", "other objects depend on it");
        sql.assertFails("DROP SECRET password", "2BP01", "other objects depend on it");
        sql.run("CREATE ROLE clerk", "GRANT CREATE ON SCHEMA public TO clerk", "SET ROLE clerk");
        sql.assertFails("CREATE TABLE u (*)" + from, "42501", "permission denied");
        sql.assertFails(source("s", "").replace("SECRET password", "'x'"), "42501", "");
    }

    @Test
    void asksForLogicalDecoding() throws Exception {
        try (Postgres plain = new Postgres()) {
            sql.assertFails(
                    source("s", "")
                            .replace("port = " + postgres.port(), "port = " + plain.port())
                            .replace(database, "postgres"),
                    "55000",
                    "has wal_level = replica");
        }
    }
}
