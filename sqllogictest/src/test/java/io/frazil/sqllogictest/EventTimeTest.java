package io.frazil.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class EventTimeTest {
    private static final Path SCRIPTS = Path.of("src/test/slt/frazil/event-time");

    @Test
    void watermarksSurviveAStopAfterEveryStep() throws Exception {
        runInterrupted(SCRIPTS.resolve("watermarks.slt"), true);
    }

    @Tag("full")
    @TestFactory
    Stream<DynamicTest> everyScriptSurvivesAStopAfterEveryStep() throws IOException {
        List<Path> files;
        try (Stream<Path> paths = Files.list(SCRIPTS)) {
            files = paths.sorted().toList();
        }
        return files.stream()
                .map(file -> dynamicTest(file.getFileName().toString(), () -> {
                    runInterrupted(file, true);
                    runInterrupted(file, false);
                }));
    }

    @Test
    void creatingAViewNamesTheOperatorsWhoseStateHasNoBound() throws Exception {
        try (EmbeddedFrazil frazil = new EmbeddedFrazil();
                Connection connection = frazil.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE s (id int, t timestamptz, WATERMARK FOR t AS t) APPEND ONLY;
                    CREATE TABLE d (id int PRIMARY KEY);
                    CREATE MATERIALIZED VIEW a AS SELECT DISTINCT id, t FROM s;
                    CREATE MATERIALIZED VIEW b WITH (state_ttl = '1 day') AS SELECT DISTINCT id FROM s;
                    CREATE MATERIALIZED VIEW c AS SELECT DISTINCT id FROM s WHERE t > now() - INTERVAL '1 day';
                    CREATE MATERIALIZED VIEW e AS SELECT t FROM s JOIN d FOR SYSTEM_TIME AS OF PROCTIME() USING (id);
                    CREATE MATERIALIZED VIEW f AS SELECT count(*) FROM d GROUP BY id % 2""");
            assertThat((Throwable) statement.getWarnings()).isNull();

            statement.execute("CREATE MATERIALIZED VIEW g AS SELECT t FROM s JOIN d USING (id)");
            assertThat((Throwable) statement.getWarnings())
                    .hasMessageContaining("materialized view g can grow without bound in \"Inner join on id = id'\"");
        }
    }

    /** Crashes and restarts in turn. A crash needs an idle server, so a step that only sets it to work gets a restart. */
    private static void runInterrupted(Path file, boolean crashFirst) throws IOException, SQLException {
        List<Step> steps = new ArrayList<>();
        boolean crash = crashFirst;
        for (Step step : Script.read(file).steps()) {
            steps.add(step);
            if (changesAnything(step)) {
                List<String> stop = List.of(crash && step.isSql() ? "crash" : "restart");
                steps.add(new Step(step.line(), List.of(), stop, List.of(), List.of()));
                crash ^= step.isSql();
            }
        }
        try (Target target = new EmbeddedFrazil()) {
            assertThat(Runner.check(new Script(file, steps), target)).isEmpty();
        }
    }

    private static boolean changesAnything(Step step) {
        return step.keyword().equals("query") ? step.has("eventually") : !step.expectsError();
    }
}
