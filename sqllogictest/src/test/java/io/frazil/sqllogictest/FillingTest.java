package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** A view that would take hours to fill. */
class FillingTest {
    private static final String ENDLESS =
            "CREATE MATERIALIZED VIEW slow AS SELECT count(*) FROM t a, t b, t c WHERE a.n + b.n + c.n = 5";

    @Test
    void showsItsProgressLetsOthersGoOnAndCanBeStopped() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client client = new Client(frazil.connect());
                Client creator = new Client(frazil.connect())) {
            client.run(
                    "CREATE TABLE t (n int)",
                    "INSERT INTO t SELECT generate_series(1, 5000)",
                    "CREATE MATERIALIZED VIEW total AS SELECT count(*) FROM t");
            Future<?> cancelled = startFilling(creator, client);
            assertThat(client.rows("SELECT name, phase, rows_expected > 0 FROM frazil_catalog.fills"))
                    .containsExactly("slow | reading | t");
            client.run("CREATE ROLE stranger", "SET ROLE stranger");
            assertThat(views(client)).isEmpty();
            client.run("RESET ROLE", "INSERT INTO t VALUES (0)");
            assertThat(client.rows("TABLE total")).containsExactly("5001");
            creator.cancel();
            assertThatThrownBy(cancelled::get).hasMessageContaining("user request");

            creator.run("SET statement_timeout = '300ms'");
            creator.assertFails(ENDLESS, "57014", "statement timeout");
            creator.run("RESET statement_timeout");

            Future<?> abandoned = startFilling(creator, client);
            creator.connection().abort(Runnable::run);
            assertThatThrownBy(abandoned::get).hasCauseInstanceOf(SQLException.class);
            Client.await("the server to get there", () -> views(client).equals(List.of("total | running")));
        }
    }

    @Test
    void leavesNothingBehindAfterACrash() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil()) {
            try (Client client = new Client(frazil.connect());
                    Client creator = new Client(frazil.connect())) {
                client.run("CREATE TABLE t AS SELECT generate_series(1, 5000) AS n");
                Future<?> interrupted = startFilling(creator, client);
                client.run("CHECKPOINT");
                frazil.restart(true);
                assertThatThrownBy(interrupted::get).hasCauseInstanceOf(SQLException.class);
            }
            try (Client client = new Client(frazil.connect())) {
                assertThat(views(client)).isEmpty();
                assertThat(frazil.dataFolder().resolve("scratch")).isDirectoryNotContaining("glob:**/backlog-*");
                client.run("CREATE MATERIALIZED VIEW slow AS SELECT count(*) FROM t");
                assertThat(client.rows("TABLE slow")).containsExactly("5000");
            }
        }
    }

    private static Future<?> startFilling(Client creator, Client observer) throws Exception {
        FutureTask<Void> creation = new FutureTask<>(() -> {
            creator.run(ENDLESS);
            return null;
        });
        new Thread(creation).start();
        Client.await(
                "the server to get there",
                () -> views(observer).contains("slow | filling")
                        && !observer.rows("SELECT 1 FROM frazil_catalog.fills WHERE rows_expected > 0")
                                .isEmpty());
        return creation;
    }

    private static List<String> views(Client client) throws SQLException {
        return client.rows("SELECT name, state FROM frazil_catalog.views");
    }
}
