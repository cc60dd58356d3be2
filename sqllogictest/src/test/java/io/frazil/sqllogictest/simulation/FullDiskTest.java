package io.frazil.sqllogictest.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What few seeds meet, on every run. */
final class FullDiskTest {
    @Test
    void aSpoolThatCannotBeWrittenStopsTheEngineAndItsSinkSurvives(@TempDir Path home) throws Exception {
        Random chance = new Random(1);
        try (Machine machine = new Machine(home.toRealPath().resolve("data"))) {
            machine.start(chance, Fault.NONE, 0);
            machine.sql("CREATE TABLE t (n int8)");
            machine.sql(
                    "CREATE SINK s FROM t WITH (connector = 'iceberg', type = 'append-only', force_append_only = true)");

            // The one write that succeeds is the journal's.
            machine.disk().arm(Fault.FULL_DISK, 1);
            assertThatThrownBy(() -> machine.sql("INSERT INTO t VALUES (7)")).isInstanceOf(Unanswered.class);
            assertThat(machine.isEnding()).isTrue();
            machine.stop(false, chance);
            machine.start(chance, Fault.NONE, 0);

            machine.sql("INSERT INTO t VALUES (8)");
            assertThat(machine.sql("SELECT n FROM s ORDER BY n"))
                    .isEqualTo(machine.sql("SELECT n FROM t ORDER BY n"))
                    .contains(List.of(8L));
        }
    }
}
