package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Captures pgbench's tables while it writes to them, and Frazil gets SIGKILL again and again. */
@Tag("full")
@Timeout(300)
final class KilledCaptureTest {
    private static final int KILLS = 3;
    private static final String TOTALS = """
            SELECT (SELECT sum(abalance) FROM pgbench_accounts) AS accounts,
                   (SELECT sum(tbalance) FROM pgbench_tellers) AS tellers,
                   (SELECT sum(bbalance) FROM pgbench_branches) AS branches,
                   (SELECT coalesce(sum(delta), 0) FROM pgbench_history) AS history,
                   (SELECT count(*) FROM pgbench_history) AS transactions""";

    @TempDir
    Path home;

    private FrazilProcess server;
    private Client sql;
    private Process writers;

    @AfterEach
    void stop() {
        server.close();
        if (writers != null) {
            writers.destroy();
        }
    }

    @Test
    void totalsBalanceAtEveryReadAndEndAsTheOrigins() throws Exception {
        start();
        try (Postgres postgres = new Postgres("-c fsync=off -c wal_level=logical");
                Client origin = new Client(postgres.connect("postgres"))) {
            assertThat(pgbench(postgres, "-i").waitFor()).isZero();
            origin.run("ALTER TABLE pgbench_history ADD COLUMN id bigserial PRIMARY KEY");
            writers = pgbench(postgres, "-n", "-c", "3", "-R", "100", "-T", "300");
            sql.run(
                    "CREATE SOURCE bank WITH (connector = 'postgres-cdc', hostname = '127.0.0.1', port = "
                            + postgres.port() + ", username = 'frazil', database.name = 'postgres')",
                    capture("branches"),
                    capture("history"));
            killWhileCopying("accounts", origin);

            sql.run(capture("accounts"));
            assertThat(sql.row("SELECT count(*), sum(abalance) = (SELECT sum(bbalance) FROM pgbench_branches)"
                            + " FROM pgbench_accounts"))
                    .isEqualTo("100000 | t");
            sql.run(capture("tellers"), "CREATE MATERIALIZED VIEW totals AS " + TOTALS);
            long seen = 0;
            for (int kill = 0; kill < KILLS; kill++) {
                seen = readBalanced(seen, Long.parseLong(origin.row("SELECT count(*) + 100 FROM pgbench_history")));
                if (kill == 1) {
                    sql.run("CHECKPOINT");
                }
                server.close();
                start();
            }
            writers.destroy();
            origin.await("SELECT count(*) = 0 FROM pg_stat_activity WHERE application_name = 'pgbench'");
            sql.run("FLUSH");
            assertThat(sql.row("TABLE totals")).isEqualTo(origin.row(TOTALS));
            String changed = "SELECT aid, abalance FROM pgbench_accounts WHERE abalance <> 0 ORDER BY aid";
            assertThat(sql.rows(changed)).isEqualTo(origin.rows(changed));
            assertThat(sql.rows("TABLE frazil_catalog.dead_letters")).isEmpty();
        }
    }

    /** The copy cannot end while a transaction that began before it is open, so the kill comes in time. */
    private void killWhileCopying(String table, Client origin) throws Exception {
        origin.run("BEGIN", "SELECT pg_current_xact_id()");
        Client creator = server.connect();
        FutureTask<Void> creation = new FutureTask<>(() -> {
            creator.assertFails(capture(table), "08006", "");
            return null;
        });
        new Thread(creation).start();
        origin.await("SELECT count(*) = 1 FROM pg_replication_slots WHERE temporary");
        sql.assertFails("TABLE pgbench_" + table, "42P01", "does not exist");
        server.close();
        creation.get();
        origin.run("COMMIT");
        start();
        sql.assertFails("TABLE pgbench_" + table, "42P01", "does not exist");
    }

    /** Reads the view until it has some number of transactions, and returns how many it has then. */
    private long readBalanced(long seenBefore, long wanted) throws Exception {
        long[] seen = {seenBefore};
        Client.await(wanted + " transactions", () -> {
            List<String> totals = List.of(sql.row("TABLE totals").split(" \\| ", -1));
            assertThat(totals.subList(0, 4)).containsOnly(totals.get(0));
            long transactions = Long.parseLong(totals.get(4));
            assertThat(transactions).isGreaterThanOrEqualTo(seen[0]);
            seen[0] = transactions;
            return transactions >= wanted;
        });
        return seen[0];
    }

    private static String capture(String table) {
        return "CREATE TABLE pgbench_" + table + " (*) FROM bank TABLE 'public.pgbench_" + table + "'";
    }

    private Process pgbench(Postgres postgres, String... options) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(postgres.program("pgbench").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of("-h", "127.0.0.1", "-p", Integer.toString(postgres.port()), "-U", "frazil", "postgres"));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("pgbench.log").toFile())
                .start();
    }

    private void start() throws Exception {
        server = new FrazilProcess(home, Map.of(), "serve", "--data-dir", "data");
        sql = server.connect();
    }
}
