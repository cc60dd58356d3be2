package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A view whose work has no end in sight. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class RunawayViewTest {
    private static final String SERIES =
            "CREATE MATERIALIZED VIEW series AS SELECT sum(g) FROM copied, generate_series(1, n) g";

    @Test
    void canBeCancelledWhileItIsFilled() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client sql = new Client(frazil.connect())) {
            sql.run("CREATE TABLE copied AS SELECT 1e15::bigint AS n", "SET statement_timeout = '1s'");
            assertThatThrownBy(() -> sql.run(SERIES)).hasMessageContaining("statement timeout");
        }
    }

    @Test
    void failsAloneAndTheServerRestartsWithIt() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Client sql = new Client(frazil.connect())) {
            sql.run("CREATE TABLE t (n bigint)", "CREATE MATERIALIZED VIEW copied AS SELECT n FROM t", SERIES);
            FutureTask<Void> insert = new FutureTask<>(() -> {
                sql.run("INSERT INTO t VALUES (1e15)");
                return null;
            });
            new Thread(insert).start();
            while (!insert.isDone()) {
                frazil.advance(Duration.ofSeconds(1));
                LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
            }
            insert.get();
            assertThat(sql.row("SELECT n FROM copied")).isEqualTo("1000000000000000");
            assertThatThrownBy(() -> sql.run("SELECT * FROM series")).hasMessageContaining("for 5 minutes");

            sql.run("CHECKPOINT");
            frazil.restart(true);
            try (Client later = new Client(frazil.connect())) {
                later.run("INSERT INTO t VALUES (2)");
                assertThat(later.row("SELECT count(*) FROM copied")).isEqualTo("2");
                later.assertFails("SELECT * FROM series", "55000", "for 5 minutes");
                later.run("DROP MATERIALIZED VIEW series");
            }
        }
    }
}
